use super::*;

const _: NonZeroU16 = Evaluator::DEFAULT_SCALE;
implements!(Evaluator: Auto + Clone + Debug + PartialEq);
methods! { Evaluator:
    fn evaluate(this: &Evaluator, position: &Position) -> i32;
    fn new(network: impl Into<Arc<Network>>) -> Evaluator;
    fn with_scale(this: Evaluator, scale: NonZeroU16) -> Evaluator;
    fn with_kernel(this: Evaluator, kernel: Kernel) -> Evaluator;
}

variants!(NetworkError { Io(io::Error), EmptyFolder, NotANetwork, Shape(u32), Truncated(usize),
    TrailingBytes, .. });
implements!(NetworkError: Send + Sync + Unpin + Debug + Error + Display + From<io::Error>);

implements!(Kernel: Auto + Clone + Copy + Debug + PartialEq + Eq + Display
    + FromStr<Err = UnknownKernel>);
methods! { Kernel:
    fn available() -> impl Iterator<Item = Kernel>;
    fn fastest() -> Kernel;
}

implements!(UnknownKernel: Auto + Clone + Debug + Error + Display);

implements!(Network: Auto + Debug);
methods! { Network:
    fn built_in() -> Arc<Network>;
    fn load(path: impl AsRef<Path>) -> Result<Network, NetworkError>;
}
