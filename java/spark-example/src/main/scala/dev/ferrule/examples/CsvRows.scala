package dev.ferrule.examples

import org.apache.spark.rdd.RDD
import org.apache.spark.sql.functions.{col, from_csv}
import org.apache.spark.sql.types.{StringType, StructField, StructType}
import org.apache.spark.sql.{Encoders, SparkSession}
import org.apache.spark.storage.StorageLevel

/** Rows of numbers from a CSV file. Spark parses each line, and this keeps the line's number for messages. */
object CsvRows {

  /** The file does not hold rows of numbers. */
  final class Refusal(message: String) extends RuntimeException(message)

  private type Cells = Seq[Option[String]]

  /** Spark puts a line here if it has the wrong number of cells. */
  private val Malformed = "malformed"

  private val Shown = 60

  private val Defaults =
    Map("escape" -> "\"", "ignoreLeadingWhiteSpace" -> "true", "ignoreTrailingWhiteSpace" -> "true")

  /** `options` are those of Spark's CSV reader. Unless `header` is set, a first row with no number is the header. */
  def read(spark: SparkSession, file: String, options: Map[String, String]): RDD[Array[Double]] = {
    def refuse(cause: String): Nothing = throw new Refusal(s"$file: $cause")
    val parsing = Defaults ++ options - "header"
    val lines = spark.sparkContext.textFile(file, spark.sparkContext.defaultParallelism).zipWithIndex()
      .collect { case (text, index) if !isEmptyRow(text) => (index + 1, text) }

    val (firstLine, firstText) = lines.take(1).headOption.getOrElse(refuse("it has no rows"))
    if (firstText.contains('\u0000')) refuse("it is UTF-16, or not text: save it as CSV in UTF-8")
    val first: Cells = spark.read.options(parsing).csv(spark.createDataset(Seq(firstText))(Encoders.STRING))
      .head().toSeq.map(text)
    val hasHeader = options.get("header").fold(first.flatten.forall(_.toDoubleOption.isEmpty))(_.toBoolean)
    faultOfFirstRow(first, hasHeader).foreach(fault => refuse(s"line $firstLine$fault"))
    if (!options.contains("header") && first == first.indices.map(index => Some(index.toString))) {
      Console.err.println(s"warning: $file: line $firstLine is taken for data. If it is a header, add header=true")
    }

    val width = first.length
    val names = if (hasHeader) first.map(_.fold("")(name => s" ($name)")) else Seq.fill(width)("")
    val schema = StructType(((1 to width).map(_.toString) :+ Malformed).map(StructField(_, StringType)))
    val rows = spark.createDataFrame(lines.filter { case (line, _) => !hasHeader || line != firstLine })
      .select(col("_1"), from_csv(col("_2"), schema, parsing + ("columnNameOfCorruptRecord" -> Malformed))).rdd
      .map { row =>
        val (line, cells) = (row.getLong(0), row.getStruct(1).toSeq.map(text))
        cells.last.map(whole => s" does not have the $width columns of line $firstLine: ${whole.take(Shown)}")
          .toLeft(cells.init).flatMap(numbers(_, names, line == firstLine)).left.map(fault => s"line $line$fault")
      }.persist(StorageLevel.MEMORY_AND_DISK)

    // A task that threw would be tried again, and would bury the cause in stack traces.
    rows.flatMap(_.left.toOption).take(1).foreach(refuse)
    if (rows.isEmpty()) refuse("it has a header but no rows")
    rows.flatMap(_.toOption)
  }

  /** Spreadsheets save an empty row as its separators. */
  private def isEmptyRow(line: String): Boolean = line.forall(char => char.isWhitespace || ",;".contains(char))

  private def text(cell: Any): Option[String] = Option(cell).map(_.toString).filterNot(_.isBlank)

  private def faultOfFirstRow(cells: Cells, isHeader: Boolean): Option[String] =
    if (cells.length < 2) {
      Some(" has one column, not features and a target. Remove a title, or name the separator, as in sep=';'")
    } else {
      Option.when(isHeader && cells.head.isEmpty)(
        ", column 1 has no name, as when pandas or R adds row labels. Save the file without them, or name the column")
    }

  private def numbers(cells: Cells, names: Seq[String], isFirstRow: Boolean): Either[String, Array[Double]] = {
    val values = cells.map(_.flatMap(_.toDoubleOption).getOrElse(Double.NaN)).toArray
    values.indexWhere(!_.isFinite) match {
      case -1 => Right(values)
      case at =>
        val fault = cells(at).fold("the value is missing") { cell =>
          val advice =
            if (cell.contains(';')) ". If semicolons separate the columns, add sep=';'"
            else if (cell.contains(',')) ". Use a decimal point, and no grouping"
            else if (isFirstRow) ". If this line is a header, add header=true"
            else if (values.forall(_.isNaN)) ". Only the first line may be a header: remove titles and units"
            else ""
          s""""$cell" is not a finite number$advice"""
        }
        Left(s", column ${at + 1}${names(at)}: $fault")
    }
  }
}
