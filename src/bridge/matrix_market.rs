use super::declare::natives;
use super::handles::{self, Held, register};
use super::jvm::{Jvm, raw};
use super::values::{from_java, into_java};
use crate::csr::HostCsr;
use crate::error::{Error, Result, refuse};
use crate::matrix_market::{self, Form, Packed, Reader, device, read_file};
use crate::memory::StreamId;
use crate::options::Precision;
use jni::sys::{jobject, jvalue};

/// A `dev.ferrule.HeapRoom`.
struct HeapRoom(Jvm, jobject);

from_java!(HeapRoom, jobject, "Object", |jvm, room, name| {
    if room.is_null() {
        refuse!("{name} is null");
    }
    Ok(HeapRoom(jvm, room))
});

impl HeapRoom {
    /// A refusal is Java's own exception, which stays pending.
    fn require(&self, reader: &Reader) -> Result<()> {
        let (&Self(jvm, room), header) = (self, reader.header);
        let arguments = [header.rows, header.columns, header.csr_bytes(size_of::<f64>()), reader.line() as usize];
        let arguments = arguments.map(|argument| jvalue { j: argument as i64 });
        // SAFETY: the method is looked up in the object's own class, and the arguments are those of its signature.
        unsafe {
            let class = raw!(jvm, GetObjectClass(room));
            let method = jvm.made(raw!(jvm, GetMethodID(class, c"require".as_ptr(), c"(JJJJ)V".as_ptr())))?;
            raw!(jvm, CallVoidMethodA(room, method, arguments.as_ptr()));
        }
        if jvm.has_exception() { Err(Error::Internal("the heap has no room".into())) } else { Ok(()) }
    }
}

/// A Java array of `len` values, which never exist all at once outside it.
fn new_ints(jvm: Jvm, len: usize, mut values: impl Iterator<Item = i32>) -> Result<jobject> {
    const PIECE: usize = 1 << 14;
    // SAFETY: takes no object.
    let array = jvm.made(unsafe { raw!(jvm, NewIntArray(len as i32)) })?;
    for start in (0..len).step_by(PIECE) {
        let piece: Vec<_> = values.by_ref().take(PIECE.min(len - start)).collect();
        // SAFETY: an `int[]`, a range within it, and a buffer of the range's length.
        unsafe { raw!(jvm, SetIntArrayRegion(array, start as i32, piece.len() as i32, piece.as_ptr())) };
        jvm.has_exception();
    }
    Ok(array)
}

into_java!(Packed, jobject = std::ptr::null_mut(), "Object[]", |jvm, matrix| {
    let shape = vec![matrix.rows as i32, matrix.columns as i32].into_java(jvm)?;
    let (indices, values) = (matrix.column_indices.into_java(jvm)?, matrix.values.into_java(jvm)?);
    let starts = new_ints(jvm, matrix.rows + 1, matrix.row_spans.pointers(matrix.rows))?;
    jvm.new_objects(&[shape, starts, indices, values])
});

natives! {
    class MatrixMarketNatives: "Matrix Market files. A matrix comes back as its shape and three arrays, or as an id.";

    fn read(path: String, room: HeapRoom) -> Packed {
        read_file(path.as_ref(), |reader| room.require(&reader).and_then(|()| Packed::read(reader)))
    }
    fn readDense(stream: StreamId, precision: Precision, path: String) -> i64 {
        register(read_file(path.as_ref(), |reader| device::read_dense(stream, precision, reader)))
    }
    fn readSparse(stream: StreamId, precision: Precision, path: String) -> i64 {
        register(read_file(path.as_ref(), |reader| device::read_sparse(stream, precision, reader)))
    }
    fn readBool(stream: StreamId, path: String) -> i64 {
        register(read_file(path.as_ref(), |reader| device::read_bool(stream, reader)))
    }

    fn write(path: String, rows: usize, columns: usize, rowPointers: Vec<i32>, columnIndices: Vec<i32>,
        values: Vec<f64>, layout: i32, field: i32, symmetry: i32) {
        let Some(form) = Form::from_ordinals(layout, field, symmetry) else {
            refuse!("there is no form with layout {layout}, field {field} and symmetry {symmetry}");
        };
        let matrix = HostCsr { rows, columns, row_pointers: rowPointers, column_indices: columnIndices, values };
        matrix_market::write_file(path.as_ref(), &matrix.validated()?.canonical()?, form)
    }
    fn writeDense(stream: StreamId, precision: Precision, a: Held, path: String) {
        stream.run(|call| handles::read([&a], |[a]| device::Cells::download(call, precision, a)))?.write(path.as_ref())
    }
}
