use super::declare::natives;
use super::jvm::Jvm;
use super::values::into_java;
use crate::csr::HostCsr;
use crate::error::{Result, refuse};
use crate::matrix_market::{self, Form};
use jni_sys::jobject;

into_java!(HostCsr<f64>, jobject = std::ptr::null_mut(), "Object[]", |jvm, matrix| {
    let shape = vec![matrix.rows as i32, matrix.columns as i32].into_java(jvm)?;
    let (starts, indices) = (matrix.row_pointers.into_java(jvm)?, matrix.column_indices.into_java(jvm)?);
    jvm.new_objects(&[shape, starts, indices, matrix.values.into_java(jvm)?])
});

natives! {
    class MatrixMarketNatives: "Matrix Market files. A matrix comes back as its shape and its three arrays.";

    fn read(path: String) -> HostCsr<f64> { matrix_market::read_file(path.as_ref()) }
    fn write(path: String, rows: usize, columns: usize, rowPointers: Vec<i32>, columnIndices: Vec<i32>,
        values: Vec<f64>, layout: i32, field: i32, symmetry: i32) {
        let Some(form) = Form::from_ordinals(layout, field, symmetry) else {
            refuse!("there is no form with layout {layout}, field {field} and symmetry {symmetry}");
        };
        let matrix = HostCsr { rows, columns, row_pointers: rowPointers, column_indices: columnIndices, values };
        matrix_market::write_file(path.as_ref(), &matrix.validated()?.canonical()?, form)
    }
}
