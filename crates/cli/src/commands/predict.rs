//! The commands that ask a script model: `predict`, `generate`, `score` and `order`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::scripts::{self, Model, Step, parse_steps, slot_of, write_chain, write_predictions};
use taleweft::{InputOptions, Inputs, options};

use crate::arguments::{OutputArguments, ThreadArguments};
use crate::failure::{Failure, tell_note};

const PREDICT: &str = "\
Without _ the gap is at the end. Among slots, <s> and </s> say that the chain starts or ends there.

Examples:
  taleweft predict general 'A masked man robbed a bank.'
  taleweft predict cafe.model 'enter:subj order:subj _ pay:subj'
  taleweft predict cafe.model 'Ada sat down and ordered soup.' --top 3
  taleweft predict cafe.model 'Ada ordered soup. _ She left.' --entity Ada";

const GENERATE: &str = "\
Examples:
  taleweft generate general 'A ship left the port.'   The best step, again and again
  taleweft generate cafe.model enter:subj --seed 7    Steps drawn at random, after your own";

const CHAINS: &str = "\
Examples:
  taleweft score cafe.model enter:subj order:subj pay:subj
  taleweft order cafe.model pay:subj enter:subj order:subj";

#[derive(Args)]
struct Asking {
    /// A file that learn made, or general for the built-in model
    #[arg(value_name = "MODEL", value_hint = ValueHint::FilePath)]
    model: PathBuf,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl Asking {
    fn open(&self, output: &OutputArguments) -> Result<Model, Failure> {
        output.spare(&mut Inputs::new([&self.model], InputOptions::default()))?;
        Ok(scripts::open(&self.model)?)
    }
}

fn note_unknown<'a>(model: &Model, steps: impl IntoIterator<Item = &'a Step>) {
    let unknown: Vec<_> = steps.into_iter().filter(|step| !model.knows(step)).map(|step| slot_of(step)).collect();
    if !unknown.is_empty() {
        tell_note(format_args!("the model does not know {}", unknown.join(", ")));
    }
}

/// Fill a gap in a chain, given as slots or as a few sentences
#[derive(Args)]
#[command(after_help = PREDICT)]
pub struct Predict {
    #[command(flatten)]
    asking: Asking,

    /// Slots or sentences, with _ for the gap
    #[arg(value_name = "CHAIN", required = true)]
    chain: Vec<String>,

    #[command(flatten)]
    options: options::Predict,

    #[command(flatten)]
    output: OutputArguments,
}

impl Predict {
    pub fn run(self) -> Result<(), Failure> {
        let model = self.asking.open(&self.output)?;
        let pipeline = self.asking.threads.pipeline()?;
        let question = scripts::read_gap(&pipeline, &model, &self.chain.join(" "), self.options.entity.as_deref())?;
        note_unknown(&model, question.gap.before.iter().chain(&question.gap.after));
        let answers = model.predict_by(self.options.rank, &question.gap, self.options.top.get());
        Ok(write_predictions(self.output.destination()?, &question, &answers)?)
    }
}

/// Make up a likely chain
#[derive(Args)]
#[command(after_help = GENERATE)]
pub struct Generate {
    #[command(flatten)]
    asking: Asking,

    /// The story's start, as slots or as a few sentences
    #[arg(value_name = "START")]
    start: Vec<String>,

    #[command(flatten)]
    options: options::Generate,

    #[command(flatten)]
    output: OutputArguments,
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let (model, pipeline) = (self.asking.open(&self.output)?, self.asking.threads.pipeline()?);
        let start = scripts::read_start(&pipeline, &model, &self.start.join(" "), self.options.entity.as_deref())?;
        note_unknown(&model, &start.gap.before);
        let chain = self.options.chain(&model, &start.gap.before)?;
        Ok(write_chain(self.output.destination()?, start.entity.as_deref(), &model.score(&chain))?)
    }
}

// The arguments of both `score` and `order`.
#[derive(Args)]
#[command(after_help = CHAINS)]
pub struct Steps {
    #[command(flatten)]
    asking: Asking,

    /// The steps
    #[arg(value_name = "SLOT", required = true)]
    steps: Vec<String>,

    #[command(flatten)]
    output: OutputArguments,
}

impl Steps {
    pub fn score(self) -> Result<(), Failure> {
        self.run(|_, steps| Ok(steps))
    }

    pub fn order(self) -> Result<(), Failure> {
        self.run(|model, steps| Ok(model.order(&steps)?))
    }

    fn run(self, arrange: fn(&Model, Vec<Step>) -> Result<Vec<Step>, Failure>) -> Result<(), Failure> {
        let (model, steps) = (self.asking.open(&self.output)?, parse_steps(&self.steps.join(" "))?);
        note_unknown(&model, &steps);
        let chain = arrange(&model, steps)?;
        Ok(write_chain(self.output.destination()?, None, &model.score(&chain))?)
    }
}
