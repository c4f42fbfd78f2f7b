//! `tachiai train`.

use std::path::{self, Path, PathBuf};

use anyhow::Context;

use super::destination::{self, ForceFlag};
use super::threads::Threads;
use super::{network, output, progress};
use crate::engine::NetworkOptions;
use crate::native::Machine;
use crate::nnue::features::FeatureSet;
use crate::nnue::file::NetworkFile;
use crate::nnue::{Evaluator, Network};
use crate::overwrite::{Existing, Guard};
use crate::system::files;
use crate::train::datagen::files_of_data;
use crate::train::trainer::{
    self, Dataset, Event, TargetWeights, Teachers, TrainConfig, Trainer, Width,
};

/// Train a network on self-play
#[derive(clap::Args)]
#[command(after_help = "Example: tachiai train round1.bin round2.bin --out eval/nn.bin\n\
                        Run it again to resume after an interruption.")]
pub(super) struct Arguments {
    /// Data from `tachiai datagen`, or any PackedSfenValue file
    #[arg(value_name = "FILE", required = true)]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, value_name = "NN.BIN", default_value = "nn.bin")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
    /// A network to train further, or `built-in` [default: random weights]
    #[arg(long, value_name = "NN.BIN")]
    from: Option<PathBuf>,
    #[command(flatten)]
    training: TrainingFlags,
    /// The random seed, for the initial weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
pub(super) struct TrainingFlags {
    /// The kind of network [default: as in --from, or else kp]
    #[arg(long)]
    shape: Option<Shape>,
    /// The neurons of each side's accumulator, a multiple of 256 up to 2048 (kps has only 256) [default: that of the network trained further, or else 256]
    #[arg(long, value_name = "NEURONS")]
    width: Option<Width>,
    /// Passes over the data
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The batch size, in positions
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The initial learning rate, which decays linearly to zero
    #[arg(long, visible_alias = "lr", default_value_t = 0.001, value_parser = fraction)]
    rate: f32,
    /// The share of the target that is the game's result and not the search's score
    #[arg(long, visible_alias = "wdl", value_name = "SHARE", default_value_t = 0.06, value_parser = fraction)]
    result_weight: f32,
    /// TD(lambda): the share of a position's value that comes from the next position of its game
    #[arg(long, value_name = "SHARE", default_value_t = 0.7, value_parser = fraction)]
    td_lambda: f32,
    /// That share where no king is attacked and nothing hangs [default: as --td-lambda]
    #[arg(long, value_name = "SHARE", value_parser = fraction)]
    calm_lambda: Option<f32>,
    /// A network, or `built-in`, whose value replaces the search's score; of several, their mean
    #[arg(long, value_name = "NN.BIN")]
    teacher: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shape {
    /// Where each piece stands; YaneuraOu loads this too, if built for its width
    Kp,
    /// That, and attack features; much stronger on the same data
    Kps,
    /// That, mirrored by the king's side and with squared hidden neurons; the strongest
    Kpshm,
}

pub(super) fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a number from 0 to 1")
}

impl TrainingFlags {
    pub(super) fn teachers(&self) -> anyhow::Result<Teachers> {
        self.teacher.iter().map(|path| load_teacher(path)).collect::<Result<_, _>>().map(Teachers)
    }

    /// The files of the teachers, and of the network that training starts `from`.
    pub(super) fn network_files(&self, from: Option<&Path>) -> Vec<PathBuf> {
        let named = from.into_iter().chain(self.teacher.iter().map(PathBuf::as_path));
        named.filter(|path| !is_built_in(path)).map(network::file_at).collect()
    }

    pub(super) fn config(
        &self,
        initial: Option<&NetworkFile>,
        default_shape: FeatureSet,
        seed: u32,
    ) -> anyhow::Result<TrainConfig> {
        let shape = match self.shape {
            Some(Shape::Kp) => FeatureSet::Kp,
            Some(Shape::Kps) => FeatureSet::Kps,
            Some(Shape::Kpshm) => FeatureSet::KpsHm,
            None => initial.map_or(default_shape, |file| file.shape.features),
        };
        let Self { epochs, batch, rate, result_weight, td_lambda, calm_lambda, .. } = *self;
        let target_weights = TargetWeights { td_lambda, calm_lambda, result_weight };
        let initial_width = initial.map(trainer::trainable_width).transpose()?;
        let width = self.width.or(initial_width).unwrap_or(Width::DEFAULT);
        let config =
            TrainConfig { shape, width, epochs, batch, rate, target_weights, seed: seed.into() };
        config.check(initial_width).map(|()| config)
    }
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        self.threads.pool()?.install(|| self.train())
    }

    /// A network that was trained here may be trained further in its place, since it is kept.
    fn guard(&self) -> Guard {
        let networks = self.training.network_files(self.from.as_deref());
        let foreign = networks.into_iter().filter(|file| {
            // A pipe can be read only once.
            file.is_file() && trainer::identify_network(file) == Existing::Foreign
        });
        self.force.guard(self.data.iter().flat_map(|data| files_of_data(data)).chain(foreign))
    }

    fn train(&self) -> anyhow::Result<()> {
        let is_folder = destination::is_folder(&self.out);
        let out = if is_folder { self.out.join("nn.bin") } else { self.out.clone() };
        let initial = self.from.as_deref().map(load).transpose()?;
        let config = self.training.config(initial.as_ref(), FeatureSet::Kp, self.seed)?;
        let teachers = self.training.teachers()?;
        fit(&config, &self.data, &teachers, initial.as_ref(), &out, &self.guard())
    }
}

/// Trains on the current rayon pool, and shows the progress.
pub(super) fn fit(
    config: &TrainConfig,
    paths: &[PathBuf],
    teachers: &Teachers,
    initial: Option<&NetworkFile>,
    out: &Path,
    guard: &Guard,
) -> anyhow::Result<()> {
    // The system's own temporary folder may be in memory.
    let folder = path::absolute(out)?.with_file_name("");
    files::create_parent(out).with_context(|| files::cannot_write(out))?;
    guard.check(out, trainer::identify_network)?;
    let bar =
        progress::bar("reading", paths.iter().flat_map(std::fs::metadata).map(|it| it.len()).sum());
    let data =
        Dataset::open(paths, config.target_weights, teachers, &folder, |bytes| bar.inc(bytes));
    bar.finish_and_clear();
    let data = data?;
    data.warnings.iter().for_each(|warning| output::note(format_args!("Warning: {warning}")));
    if initial.is_some_and(|it| it.shape.features == FeatureSet::KpsHm)
        && config.shape != FeatureSet::KpsHm
    {
        output::note(
            "Warning: another shape keeps little of a kpshm network; train --teacher hands on more",
        );
    }
    let (training, validation) = data.sizes();
    output::log(format_args!("{training} positions to train on, {validation} to validate on"))?;

    let trainer = Trainer::new(config, &data, initial, out)?;
    let bar = progress::bar("training", 1);
    let trained = trainer.run(out, guard, |event| match event {
        Event::Step { done, total, per_second } => {
            bar.set_message(format!("{per_second:.0} positions a second"));
            bar.set_length(total);
            bar.set_position(done);
            Ok(())
        }
        Event::Epoch { number, training, validation } => bar.suspend(|| {
            output::log(format_args!(
                "epoch {number}: training loss {training:.5}, validation loss {validation:.5}"
            ))
        }),
    });
    bar.finish_and_clear();
    trained?;
    output::log(format_args!("wrote {}", out.display()))
}

/// Whether a flag that wants a file names the built-in network instead.
pub(super) fn is_built_in(path: &Path) -> bool {
    path == Path::new("built-in")
}

fn load_teacher(path: &Path) -> anyhow::Result<Evaluator> {
    let file = (!is_built_in(path)).then(|| path.to_owned());
    let teacher = NetworkOptions { path: file, ..NetworkOptions::default() }.load(&Machine)?;
    network::report(path, &teacher);
    Ok(teacher)
}

pub(super) fn load(path: &Path) -> anyhow::Result<NetworkFile> {
    if is_built_in(path) {
        return Ok(NetworkFile::built_in());
    }
    let name = || path.display().to_string();
    let file = NetworkFile::load(path).with_context(name)?;
    trainer::trainable_width(&file).with_context(name)?;
    network::report(path, &Evaluator::new(Network::from_bytes(&file.to_bytes())?));
    Ok(file)
}
