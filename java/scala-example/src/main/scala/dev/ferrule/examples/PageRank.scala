package dev.ferrule.examples

import dev.ferrule.{DenseMatrix, Device, Precision, Scope, SparseMatrix}
import java.nio.file.Path
import scala.util.Using

/** Ranks the pages of a graph by power iteration. */
object PageRank {

  /** Prints the best pages of a Matrix Market file, or of a small graph if none is named. */
  def main(args: Array[String]): Unit =
    Using.resources(Device.open(), Scope.open()) { (device, _) =>
      val links = args.headOption match {
        case Some(file) => SparseMatrix.read(device, Precision.DOUBLE, Path.of(file))
        case None =>
          SparseMatrix.ofTriples(device, Precision.DOUBLE, 4, 4, Array(0, 0, 1, 2), Array(1, 2, 2, 0), Array.fill(4)(1))
      }
      val best = ranks(links, damping = 0.85, tolerance = 1e-10).toArray.zipWithIndex.sortBy(-_._1).take(10)
      for ((rank, page) <- best) println(f"page $page%d: $rank%.6f")
    }

  /** Each stored entry (i, j) is a link from page i to page j. The ranks add up to 1. */
  def ranks(links: SparseMatrix, damping: Double, tolerance: Double): DenseMatrix =
    Using.resource(Scope.open()) { scope =>
      val pages = links.rows
      val ones = links.toBool.toSparse(links.precision)
      val incoming = ones.scaleRows(ones.rowSums.reciprocal).transpose
      val rank = DenseMatrix.filled(links.device, links.precision, pages, 1, 1.0 / pages)
      val (next, change) = (rank.copy, rank.copy)

      def step(): Double = {
        next.setProduct(damping, incoming, rank, 0)
        // What no link carried, from dead ends and from damping, is spread evenly.
        next.plus((1 - next.sum) / pages, next).minus(rank, change)
        next.copy(rank)
        math.sqrt(change.dot(change))
      }

      Iterator.fill(1000)(step()).find(_ <= tolerance)
      scope.keep(rank)
    }
}
