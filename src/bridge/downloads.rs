//! Downloads that need Java's help while the matrix stays locked, so that no other thread rewrites it in between.

use super::address::JavaMemory;
use super::jvm::{Jvm, raw};
use super::values::{from_java, into_java};
use crate::error::{Result, refuse};
use crate::memory::Call;
use crate::ops::matrix::{Stored, extract};
use crate::options::Precision;
use jni::sys::{jmethodID, jobject, jvalue};

/// Row pointers, column indices and values.
pub struct CsrArrays([jobject; 3]);

into_java!(CsrArrays, jobject = std::ptr::null_mut(), "Object[]", |jvm, CsrArrays(arrays)| jvm.new_objects(&arrays));

pub fn to_csr(call: &mut Call, a: &Stored) -> Result<CsrArrays> {
    let (jvm, nnz) = (Jvm::of_this_thread()?, a.stored());
    let Ok(pointers) = i32::try_from(a.shape().0 + 1) else {
        refuse!("no Java array holds the pointers of {} rows", a.shape().0);
    };
    // SAFETY: new arrays, each with its type and size. A sparse matrix's entries fit an int.
    unsafe {
        let starts = jvm.made(raw!(jvm, NewIntArray(pointers)))?;
        let indices = jvm.made(raw!(jvm, NewIntArray(nnz as i32)))?;
        let values = jvm.made(raw!(jvm, NewDoubleArray(nnz as i32)))?;
        extract::to_csr(
            call,
            a,
            &mut JavaMemory::of_array(jvm, starts, b'I', pointers as usize * size_of::<i32>()),
            &mut JavaMemory::of_array(jvm, indices, b'I', nnz * size_of::<i32>()),
            &mut JavaMemory::of_array(jvm, values, b'D', nnz * size_of::<f64>()),
        )?;
        Ok(CsrArrays([starts, indices, values]))
    }
}

/// An `IntConsumer` of Ferrule's own, which is told the first row of each batch and makes no native call.
pub struct BatchSink(Jvm, jobject, jmethodID);

from_java!(BatchSink, jobject, "java.util.function.IntConsumer", |jvm, sink, name| {
    if sink.is_null() {
        refuse!("{name} is null");
    }
    let class = jvm.class(c"java/util/function/IntConsumer")?;
    // SAFETY: a class, and two strings that end in a zero byte.
    Ok(BatchSink(jvm, sink, jvm.made(unsafe { raw!(jvm, GetMethodID(class, c"accept".as_ptr(), c"(I)V".as_ptr())) })?))
});

/// Downloads a dense matrix into `batch`, so many rows at a time.
pub fn to_batches(call: &mut Call, a: &Stored, rows: usize, batch: &mut JavaMemory, sink: &BatchSink) -> Result<()> {
    let (&BatchSink(jvm, sink, accept), (height, width)) = (sink, a.shape());
    (0..height).step_by(rows.max(1)).try_for_each(|from| {
        let to = height.min(from + rows);
        call.next_step();
        extract::to_array(call, a, from, to, batch, (to - from) * width, Precision::Double)?;
        // SAFETY: the sink's own method, which takes one int.
        unsafe { raw!(jvm, CallVoidMethodA(sink, accept, &jvalue { i: from as i32 })) };
        jvm.check()
    })
}
