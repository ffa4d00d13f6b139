//! Any bytes give a format error, or a canonical matrix that survives being written, gzipped and read again.

#![no_main]

use ferrule::csr::HostCsr;
use ferrule::error::{Error, Result};
use ferrule::matrix_market::{Form, read, write};
use flate2::{Compression, read::GzEncoder};

/// Each empty row is valid and costs time, which would leave none for the search.
const MOST_ROWS_TO_COMPARE: usize = 10_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(matrix) = accepted(read(bytes)) else { return };
    if matrix.rows > MOST_ROWS_TO_COMPARE {
        return;
    }
    let matrix = matrix.validated().unwrap();
    for row in matrix.row_pointers.windows(2) {
        assert!(matrix.column_indices[row[0] as usize..row[1] as usize].is_sorted_by(|left, right| left < right));
    }

    let mut text = Vec::new();
    write(&mut text, &matrix, Form::default()).unwrap();
    let again = read(GzEncoder::new(&text[..], Compression::fast())).unwrap();
    assert_eq!(bits(again), bits(matrix));
});

fn accepted(outcome: Result<HostCsr<f64>>) -> Option<HostCsr<f64>> {
    match outcome {
        Ok(matrix) => Some(matrix),
        Err(Error::Format { line, message }) => {
            assert!(line >= 1 && message.len() < 1000 && !message.contains(char::is_control), "{line}: {message}");
            None
        }
        Err(other) => panic!("not a format error: {other}"),
    }
}

fn bits(HostCsr { rows, columns, row_pointers, column_indices, values }: HostCsr<f64>) -> HostCsr<u64> {
    HostCsr { rows, columns, row_pointers, column_indices, values: values.into_iter().map(f64::to_bits).collect() }
}
