//! The commands. Each has a file with its arguments and its `run`.

mod add;
mod chains;
mod cloze;
mod completions;
mod correct;
mod corrections;
mod entities;
mod events;
mod export;
mod find;
mod learn;
mod list;
mod man;
mod network;
mod places;
mod predict;
mod quotes;
mod read;
mod recover;
mod relate;
mod remove;
mod reread;
mod review;
mod schemas;
mod serve;
mod story;
mod storylines;
mod timeline;
mod versions;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    Read(read::Read),
    Entities(entities::Entities),
    Quotes(quotes::Quotes),
    Events(events::Events),
    Chains(chains::Chains),
    Schemas(schemas::Schemas),
    Learn(learn::Learn),
    Predict(predict::Predict),
    Generate(predict::Generate),
    /// Tell how likely a chain is
    Score(predict::Steps),
    /// Put steps in their likeliest order
    Order(predict::Steps),
    MergeModels(learn::MergeModels),
    Cloze(cloze::Cloze),
    Add(add::Add),
    List(list::List),
    Remove(remove::Remove),
    Correct(correct::Correct),
    Versions(versions::Versions),
    Restore(versions::Restore),
    Reread(reread::Reread),
    Find(find::Find),
    Storylines(storylines::Storylines),
    Timeline(timeline::Timeline),
    Story(story::Story),
    Network(network::Network),
    Merge(corrections::Merge),
    Split(corrections::Split),
    Rename(corrections::Rename),
    Review(review::Review),
    Corrections(corrections::Corrections),
    Undo(corrections::Undo),
    Relate(relate::Relate),
    Places(places::Places),
    Export(export::Export),
    Serve(serve::Serve),
    Completions(completions::Completions),
    Man(man::Man),
    #[command(name = crate::signals::RECOVER, hide = true)]
    Recover(recover::Recover),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Read(command) => command.run(),
            Self::Entities(command) => command.run(),
            Self::Quotes(command) => command.run(),
            Self::Events(command) => command.run(),
            Self::Chains(command) => command.run(),
            Self::Schemas(command) => command.run(),
            Self::Learn(command) => command.run(),
            Self::Predict(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Score(command) => command.score(),
            Self::Order(command) => command.order(),
            Self::MergeModels(command) => command.run(),
            Self::Cloze(command) => command.run(),
            Self::Add(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Remove(command) => command.run(),
            Self::Correct(command) => command.run(),
            Self::Versions(command) => command.run(),
            Self::Restore(command) => command.run(),
            Self::Reread(command) => command.run(),
            Self::Find(command) => command.run(),
            Self::Storylines(command) => command.run(),
            Self::Timeline(command) => command.run(),
            Self::Story(command) => command.run(),
            Self::Network(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Split(command) => command.run(),
            Self::Rename(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Corrections(command) => command.run(),
            Self::Undo(command) => command.run(),
            Self::Relate(command) => command.run(),
            Self::Places(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
            Self::Recover(command) => command.run(),
        }
    }
}
