//! The two element types, and the step from a run-time precision to one of them.

pub trait Real:
    bytemuck::Pod + num_traits::Float + num_traits::NumAssign + faer::traits::RealField + std::iter::Sum + Send + Sync
{
    const IS_DOUBLE: bool;

    /// Rounds to nearest, as Java's cast does.
    fn of(value: f64) -> Self;
    fn widen(self) -> f64;
}

impl Real for f32 {
    const IS_DOUBLE: bool = false;

    fn of(value: f64) -> Self {
        value as f32
    }

    fn widen(self) -> f64 {
        f64::from(self)
    }
}

impl Real for f64 {
    const IS_DOUBLE: bool = true;

    fn of(value: f64) -> Self {
        value
    }

    fn widen(self) -> f64 {
        self
    }
}

/// Evaluates `$body` with `$T` standing for the element type of a `Precision`.
macro_rules! with_real {
    ($precision:expr, $T:ident => $body:expr) => {
        match $precision {
            $crate::options::Precision::Single => {
                type $T = f32;
                $body
            }
            $crate::options::Precision::Double => {
                type $T = f64;
                $body
            }
        }
    };
}
pub(crate) use with_real;
