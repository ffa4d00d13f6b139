use super::*;
use crate::csr::HostCsr;
use flate2::{Compression, write::GzEncoder};
use std::io::{Read, Write};
use std::path::PathBuf;

const CLEAN: &str = "%%MatrixMarket matrix coordinate real general\n% a note\n2 3 3\n2 3 -2.5e1\n1 2 1.5\n2 1 0\n";

/// A file with this banner, whose further lines are separated by `;`.
fn file(banner: &str, lines: &str) -> String {
    format!("%%MatrixMarket matrix {banner}\n{}\n", lines.replace(';', "\n"))
}

fn matrix(banner: &str, lines: &str) -> HostCsr<f64> {
    read(file(banner, lines).as_bytes()).unwrap()
}

fn load(path: &Path) -> HostCsr<f64> {
    read_file(path, |reader| Packed::read(reader)?.into_csr()).unwrap()
}

/// Everything about a matrix, in a form that compares NaNs and signed zeros by their bits.
fn bits(matrix: &HostCsr<f64>) -> (usize, usize, &[i32], &[i32], Vec<u64>) {
    let values = matrix.values.iter().map(|value| value.to_bits()).collect();
    (matrix.rows, matrix.columns, &matrix.row_pointers, &matrix.column_indices, values)
}

fn dense(matrix: &HostCsr<f64>) -> Vec<Vec<f64>> {
    let mut rows = vec![vec![0.0; matrix.columns]; matrix.rows];
    for (row, span) in rows.iter_mut().zip(matrix.row_pointers.windows(2)) {
        for at in span[0] as usize..span[1] as usize {
            row[matrix.column_indices[at] as usize] = matrix.values[at];
        }
    }
    rows
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn refusal(source: impl Read) -> (u64, String) {
    match read(source) {
        Err(Error::Format { line, message }) => (line, message),
        Err(other) => panic!("not a format error: {other}"),
        Ok(matrix) => panic!("read as {:?}", bits(&matrix)),
    }
}

fn text(matrix: &HostCsr<f64>, banner: &str) -> crate::error::Result<String> {
    let mut out = Vec::new();
    write(&mut out, matrix, Form::parse(format!("%%MatrixMarket matrix {banner}").as_bytes()).unwrap())?;
    Ok(String::from_utf8(out).unwrap())
}

/// Gives one byte at a time, so that every line ending falls between two reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 1).read(buffer)
    }
}

#[test]
fn entries_are_sorted_and_summed_and_stored_zeros_stay() {
    let read = matrix("coordinate real general", "4 3 5;3 3 1;1 2 0;3 1 2;3 3 0.5;3 1 -2");
    assert_eq!(read.row_pointers, [0, 1, 1, 3, 3]);
    assert_eq!(read.column_indices, [1, 0, 2]);
    assert_eq!(read.values, [0.0, 0.0, 1.5]);
}

#[test]
fn each_form_reads_and_writes_as_the_format_defines() {
    let general = [[1.0, 4.0, 7.0], [2.0, 5.0, 8.0], [3.0, 6.0, 9.0]];
    let symmetric = [[1.0, 2.0, 3.0], [2.0, 4.0, 5.0], [3.0, 5.0, 6.0]];
    let skew = [[0.0, -1.0, -2.0], [1.0, 0.0, -3.0], [2.0, 3.0, 0.0]];
    for (banner, lines, expected) in [
        ("array integer general", "3 3;1;2;3;4;5;6;7;8;9", general),
        ("array real symmetric", "3 3;1.0;2.0;3.0;4.0;5.0;6.0", symmetric),
        ("array integer skew-symmetric", "3 3;1;2;3", skew),
        ("coordinate integer symmetric", "3 3 6;1 1 1;2 1 2;2 2 4;3 1 3;3 2 5;3 3 6", symmetric),
        ("coordinate real skew-symmetric", "3 3 3;2 1 1.0;3 1 2.0;3 2 3.0", skew),
        ("coordinate pattern general", "3 3 2;1 3;2 2", [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [0.0; 3]]),
        ("coordinate pattern symmetric", "3 3 2;2 2;3 1", [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]),
    ] {
        let read = matrix(banner, lines);
        assert_eq!(dense(&read), expected, "{banner}");
        assert_eq!(text(&read, banner).unwrap(), file(banner, lines));
    }
}

#[test]
fn the_words_of_other_programs_read_as_the_standard_ones() {
    for (banner, standard, lines) in [
        ("coordinate float general", "coordinate real general", "2 2 2;1 1 0.1;2 1 2.25"),
        ("array Double general", "array real general", "2 1;0.1;-3"),
        ("coordinate unsigned-integer general", "coordinate integer general", "2 2 1;1 2 18446744073709551615"),
        ("coordinate real hermitian", "coordinate real symmetric", "2 2 2;1 1 0.5;2 1 7"),
        ("array integer hermitian", "array integer symmetric", "2 2;1;2;3"),
        ("coordinate pattern hermitian", "coordinate pattern symmetric", "2 2 1;2 1"),
    ] {
        assert_eq!(matrix(banner, lines), matrix(standard, lines), "{banner}");
    }
}

#[test]
fn a_header_gives_the_size_of_the_result() {
    for (banner, lines) in [
        ("coordinate real general", "3 2 2;1 1 1;3 2 1"),
        ("coordinate real general", "1 1 3;1 1 1;1 1 1;1 1 1"),
        ("coordinate pattern symmetric", "2 2 3;1 1;2 1;2 2"),
        ("coordinate pattern symmetric", "3 3 3;1 1;2 2;3 3"),
        ("array real general", "1 2;0;1"),
        ("array real general", "5 0"),
        ("array real symmetric", "2 2;1;2;3"),
        ("array real skew-symmetric", "3 3;1;2;3"),
    ] {
        let (header, read) = (Reader::new(file(banner, lines).as_bytes()).unwrap().header, matrix(banner, lines));
        assert_eq!(header.csr_bytes(8), 4 * read.row_pointers.len() + 12 * read.values.len(), "{banner} {lines}");
    }
}

#[test]
fn a_matrix_of_mostly_empty_rows_has_each_entry_in_its_row() {
    let read = matrix("coordinate real general", "100 3 5;100 1 5;7 3 2;1 2 1;7 1 3;7 3 2");
    assert_eq!(read.row_pointers, [vec![0], vec![1; 6], vec![3; 93], vec![4]].concat());
    assert_eq!((read.column_indices, read.values), (vec![1, 0, 2, 0], vec![1.0, 3.0, 4.0, 5.0]));
}

#[test]
fn an_array_keeps_the_signs_of_its_zeros() {
    let read = matrix("array real skew-symmetric", "3 3;0;-0;1");
    assert_eq!(read.column_indices, [1, 2, 0, 2, 0, 1]);
    assert_eq!(bits(&read).4, [-0.0, 0.0, 0.0, -1.0, -0.0, 1.0].map(f64::to_bits));
}

/// Users keep these files, so this text may never change.
#[test]
fn the_text_that_the_first_release_wrote_reads_whole() {
    let values = [0.1, -0.0, 1e-300, 1e21, f64::NEG_INFINITY, f64::from_bits(0xfff0_0000_0000_001f)].map(f64::to_bits);
    for (text, expected) in [
        (
            "%%MatrixMarket matrix coordinate real general\n2 3 6\n\
             1 1 0.1\n1 2 -0.0\n1 3 1e-300\n2 1 1e21\n2 2 -inf\n2 3 -nan(0x1f)\n",
            values,
        ),
        ("%%MatrixMarket matrix array real general\n2 3\n0.1\n1e21\n-0.0\n-inf\n1e-300\n-nan(0x1f)\n", values),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 3 6\n1 1\n1 2\n1 3\n2 1\n2 2\n2 3\n",
            [1_f64.to_bits(); 6],
        ),
    ] {
        for bytes in [text.into(), gzip(text.as_bytes())] {
            let read = read(&bytes[..]).unwrap();
            assert_eq!(bits(&read), (2, 3, &[0, 3, 6][..], &[0, 1, 2, 0, 1, 2][..], expected.to_vec()), "{text}");
        }
    }
}

#[test]
fn an_array_need_not_be_square_and_gets_the_zeros_that_were_not_stored() {
    let sparse = matrix("coordinate real general", "2 3 2;2 1 5;1 3 7");
    let written = text(&sparse, "array integer general").unwrap();
    assert_eq!(written, file("array integer general", "2 3;0;5;0;0;7;0"));
    assert_eq!(read(written.as_bytes()).unwrap().values, [0.0, 0.0, 7.0, 5.0, 0.0, 0.0]);
}

#[test]
fn a_symmetric_file_may_use_either_triangle() {
    let mixed = matrix("coordinate real skew-symmetric", "3 3 5;1 2 1;2 2 0;3 1 2;1 2 1;3 1 1");
    assert_eq!(dense(&mixed), [[0.0, 2.0, -3.0], [-2.0, 0.0, 0.0], [3.0, 0.0, 0.0]]);
}

#[test]
fn empty_matrices_have_valid_row_pointers() {
    for (rows, columns) in [(0, 0), (0, 5), (5, 0), (5, 5)] {
        let read = matrix("coordinate real general", &format!("{rows} {columns} 0"));
        assert_eq!(bits(&read), (rows, columns, &vec![0; rows + 1][..], &[][..], vec![]));
    }
    assert_eq!(matrix("array real skew-symmetric", "1 1").row_pointers, [0, 0]);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let expected = (2, 3, &[0, 1, 3][..], &[1, 0, 2][..], [1.5, 0.0, -25.0].map(f64::to_bits).to_vec());
    let (head, tail) = CLEAN.as_bytes().split_at(60);
    for variant in [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \n\t\n  ").into(),
        CLEAN.replace('\n', " % why\n% and more\n").into(),
        CLEAN.replace(' ', "\t ").into(),
        CLEAN.replace("e1", "D+01").into(),
        CLEAN.replace("1 2 1.5", "+1 02 +.15d1").into(),
        CLEAN.to_uppercase().into(),
        CLEAN.to_lowercase().into(),
        CLEAN.trim_end().into(),
        CLEAN[1..].into(),
        format!("\n{CLEAN}").into(),
        format!("\u{feff}{CLEAN}").into(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [CLEAN.as_bytes(), b"% Latin-1: \xe9\n"].concat(),
        gzip(format!("\u{feff}{CLEAN}").as_bytes()),
        [gzip(head), gzip(tail)].concat(),
    ] {
        let shown = variant.escape_ascii();
        assert_eq!(bits(&read(&variant[..]).unwrap()), expected, "{shown}");
        assert_eq!(bits(&read(Trickle(&variant)).unwrap()), expected, "{shown}");
    }
}

#[test]
fn values_may_be_spelt_as_c_and_fortran_do() {
    let read = matrix("array real general", "1 7;1.5-107;-0.25+100;2.;1d-2;-Inf;1e-999;NaN");
    assert_eq!(read.values[..6], [1.5e-107, -0.25e100, 2.0, 0.01, f64::NEG_INFINITY, 0.0]);
    assert!(read.values[6].is_nan());
}

#[test]
fn an_error_gives_the_line_and_the_cause() {
    let real = "coordinate real general";
    for (banner, lines, line, cause) in [
        ("coordinate complex general", "1 1 1;1 1 1 0", 1, "\"complex\" is not supported"),
        ("coordinate complex hermitian", "1 1 0", 1, "\"complex\" is not supported"),
        ("coordinate real triangular", "1 1 0", 1, "\"triangular\" is not supported"),
        ("coordinate unsigned-integer general", "2 2 1;1 1 1.5", 3, "not whole"),
        ("coordinate real", "1 1 0", 1, "before the symmetry"),
        ("array pattern general", "1 1", 1, "coordinate layout"),
        ("coordinate pattern skew-symmetric", "1 1 0", 1, "cannot be skew"),
        (real, "% only a comment", 2, "before the line that gives the size"),
        (real, "2 2", 2, "before the number of entries"),
        (real, "-2 2 0", 2, "\"-2\""),
        (real, "268435457 1 0", 2, "limit of 268435456"),
        (real, "1 268435457 0", 2, "limit of 268435456"),
        (real, "9 9 2147483640", 2, "limit of 2147483639"),
        (real, "9 9 99999999999999999999", 2, "beyond the limit"),
        (real, "268435456 268435456 2147483639;1 1 1", 3, "after 1 of 2147483639"),
        ("array real general", "50000 50000", 2, "limit of 2147483639"),
        ("array real general", "2 2 4", 2, "unexpected \"4\""),
        ("array real general", "2 2;1 2;3 4", 3, "unexpected \"2\""),
        ("array real symmetric", "2 3", 2, "must be square"),
        (real, "2 2 1;;1 1 1;2 2 2", 5, "more entries than the 1"),
        (real, "2 2 1;0 1 1", 3, "counts from 1"),
        (real, "2 3 1;3 1 1", 3, "row 3 is outside the 2 rows"),
        (real, "3 2 1;1 3 1", 3, "column 3 is outside the 2 columns"),
        (real, "2 2 1;1.5 1 1", 3, "\"1.5\""),
        (real, "2 2 1;1 1", 3, "before the value"),
        (real, "2 2 1;1 1 1 0", 3, "unexpected \"0\""),
        (real, "2 2 1;1 1 1,5", 3, "decimal point"),
        (real, "2 2 1;1 1 1e", 3, "not a number"),
        (real, "2 2 1;1 1 1-100", 3, "not a number"),
        (real, "2 2 1;1 1 1e999", 3, "too large"),
        ("coordinate integer general", "2 2 1;1 1 1.5", 3, "not whole"),
        ("coordinate pattern general", "2 2 1;1 1 7", 3, "no values"),
        ("coordinate real skew-symmetric", "2 2 1;1 1 7", 3, "diagonal"),
        ("coordinate real symmetric", "3 3 4;1 1 1;3 1 1;2 1 7;1 2 7", 6, "both (1, 2) and (2, 1)"),
        ("coordinate real symmetric", "3 3 3;3 1 1;1 2 7;2 1 7", 5, "both (2, 1) and (1, 2)"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let (at, message) = refusal(Trickle(file(banner, lines).replace('\n', ending).as_bytes()));
            assert!(at == line && message.contains(cause), "{banner} {lines}: line {at}: {message}");
        }
    }
    assert_eq!(refusal(&b""[..]), (1, "the file is empty".into()));
    assert!(refusal(&b"2 2 1\n1 1 1\n"[..]).1.contains("expected a banner"));
}

#[test]
fn endless_input_is_refused() {
    for (byte, cause) in [(b'7', "line is longer"), (b'\n', "blank lines")] {
        assert!(refusal(CLEAN.as_bytes().chain(io::repeat(byte))).1.contains(cause));
    }
}

#[test]
fn a_bomb_of_repeated_entries_is_refused_but_the_same_text_is_read() {
    let text = file("coordinate pattern general", "9 9 2000000") + &"1 1\n".repeat(2_000_000);
    assert!(refusal(&gzip(text.as_bytes())[..]).1.contains("decompress the file first"));
    assert_eq!(read(text.as_bytes()).unwrap().values, [2e6]);
}

#[test]
fn gzip_that_is_cut_or_fails_its_checksum_is_refused() {
    let mut packed = gzip(CLEAN.as_bytes());
    for length in 2..packed.len() {
        assert!(refusal(&packed[..length]).1.contains("gzip"), "{length} bytes");
    }
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert!(refusal(&packed[..]).1.contains("gzip"));
}

#[test]
fn a_damaged_file_gives_a_valid_matrix_or_a_format_error() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(40..CLEAN.len())] = *random.choice(b"0123 \n\r%-+.eD\xff\0").unwrap();
        }
        match read(&bytes[..]) {
            Ok(read) => assert!(read.column_indices.iter().all(|&column| (0..read.columns as i32).contains(&column))),
            Err(error) => assert!(matches!(error, Error::Format { line: 1..=9, .. }), "{error}"),
        }
    }
}

#[test]
fn every_bit_survives_a_file() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut values = vec![0.0, -0.0, 5e-324, f64::MAX, f64::NEG_INFINITY, f64::NAN, -f64::NAN];
    values.extend([0x7ff0_0000_0000_0001, u64::MAX].map(f64::from_bits));
    values.resize_with(20_000, || f64::from_bits(random.u64(..)));
    let original = HostCsr {
        rows: 1,
        columns: 20_000,
        row_pointers: vec![0, 20_000],
        column_indices: (0..20_000).collect(),
        values,
    };
    let folder = tempfile::tempdir().unwrap();
    for (name, first_byte) in [("a.mtx", b'%'), ("a.mtx.gz", 0x1f)] {
        let path = folder.path().join(name);
        write_file(&path, &original, Form::default()).unwrap();
        assert_eq!(std::fs::read(&path).unwrap()[0], first_byte);
        assert!(bits(&load(&path)) == bits(&original), "{name}");
    }
}

#[test]
fn a_matrix_is_not_written_in_a_form_that_it_does_not_have() {
    for (lines, banner, cause) in [
        ("2 2 1;1 2 0.5", "coordinate integer general", "(0, 1) is 0.5"),
        ("2 2 1;1 2 1e19", "array integer general", "below 2^63"),
        ("2 2 1;1 2 0", "coordinate pattern general", "only ones"),
        ("2 2 1;1 2 1", "coordinate real symmetric", "(1, 0) is 0.0"),
        ("2 2 2;1 2 1;2 1 1", "array real skew-symmetric", "not skew-symmetric"),
        ("2 2 1;2 2 1", "coordinate real skew-symmetric", "not skew-symmetric"),
        ("2 3 0", "coordinate real symmetric", "square"),
        ("50000 50000 0", "array real general", "limit"),
    ] {
        let result = text(&matrix("coordinate real general", lines), banner);
        assert!(matches!(&result, Err(Error::Invalid(message)) if message.contains(cause)), "{lines}: {result:?}");
    }
}

#[test]
#[ignore = "needs the shared matrices"]
fn real_matrices_have_their_published_counts() {
    let folder = PathBuf::from(std::env::var_os("FERRULE_SHARED").unwrap_or("../shared".into())).join("matrices");
    for (name, rows, columns, entries, longest_row) in [
        ("west0479", 479, 479, 1910, 12),
        ("west0067_jumbled", 67, 67, 294, 6),
        ("bcsstk13", 2003, 2003, 83883, 95),
        ("zenios", 2873, 2873, 27191, 47),
        ("ca-GrQc", 5242, 5242, 28980, 81),
        ("luxembourg", 114599, 114599, 239332, 6),
        ("lp_e226", 223, 472, 2768, 110),
        ("ash219", 219, 85, 438, 2),
    ] {
        let read = load(&folder.join(format!("{name}.mtx")));
        let longest = read.row_pointers.windows(2).map(|span| span[1] - span[0]).max().unwrap();
        assert_eq!(
            (read.rows, read.columns, read.values.len(), longest),
            (rows, columns, entries, longest_row),
            "{name}"
        );
    }
}
