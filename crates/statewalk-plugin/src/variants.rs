//! `--vary`: reading the input once for each value of a puzzle's option.

use std::time::{Duration, Instant};

use clap::{ArgMatches, Command};

use crate::plugin::Plugin;
use crate::{Input, InputError, Instance};

/// The id of the option.
pub(crate) const OPTION: &str = "statewalk.vary";

pub(crate) struct Variant {
    pub name: String,
    /// The time taken to read the input and build its tables. The first instance bears all of it.
    pub set_up: Duration,
    /// Only the first variant has these.
    others: Vec<Instance>,
}

impl Instance {
    /// The instance in each variant, or without `--vary` only itself.
    pub(crate) fn variants(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.variant.iter().flat_map(|variant| &variant.others))
    }
}

/// One value of one option: what the variant is called, and what it adds to the command line.
type Setting = (String, Option<String>);

/// The settings of each option that is `varied`.
fn settings<'v>(
    plugin: &Plugin,
    varied: impl Iterator<Item = &'v String>,
) -> Result<Vec<Vec<Setting>>, InputError> {
    let mut lists: Vec<(&str, Vec<Option<&str>>)> = Vec::new();
    for text in varied.map(|text| text.trim().trim_start_matches("--")) {
        let (name, list) =
            text.split_once('=').map_or((text, None), |(name, list)| (name, Some(list)));
        match lists.iter_mut().find(|(known, _)| *known == name) {
            Some((_, earlier)) => earlier.push(list),
            None => lists.push((name, vec![list])),
        }
    }
    let own = (plugin.add_options)(Command::new(""));
    let settings_of = |(name, lists): (&str, Vec<Option<&str>>)| {
        let Some(option) = own.get_arguments().find(|option| option.get_long() == Some(name))
        else {
            let names = Vec::from_iter(own.get_arguments().filter_map(|option| option.get_long()));
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(format!("{} has no option {name:?}; it has {known}", plugin.name));
        };
        let possible = option.get_possible_values();
        let values = match lists[..] {
            [None] if !option.get_action().takes_values() => {
                return Ok(vec![
                    (format!("no {name}"), None),
                    (name.to_owned(), Some(format!("--{name}"))),
                ]);
            }
            [None] if possible.is_empty() => return Err(format!("give its values, as {name}=A,B")),
            [None] => Vec::from_iter(possible.iter().map(|value| value.get_name())),
            [Some(list)] => list.split(',').map(str::trim).collect(),
            _ => lists.into_iter().map(Option::unwrap_or_default).collect(),
        };
        let setting = |value: &str| match value {
            "" => (format!("no {name}"), None),
            _ => (format!("{name}={value}"), Some(format!("--{name}={value}"))),
        };
        Ok(values.into_iter().map(setting).collect())
    };
    let settings = lists.into_iter().map(settings_of).collect::<Result<_, _>>();
    settings.map_err(|cause| InputError::new(format_args!("--vary: {cause}")))
}

/// Reads the instances of every combination of settings. `parse` gives the puzzle's options with
/// some arguments added.
pub(crate) fn read<'v>(
    plugin: &Plugin,
    input: &mut Input,
    varied: impl Iterator<Item = &'v String>,
    parse: impl Fn(&[String]) -> Result<ArgMatches, InputError>,
) -> Result<Vec<Instance>, InputError> {
    let mut combinations = vec![Vec::new()];
    for settings in settings(plugin, varied)? {
        let extended = |before: &Vec<Setting>| {
            Vec::from_iter(
                settings
                    .iter()
                    .map(|setting| [&before[..], std::slice::from_ref(setting)].concat()),
            )
        };
        combinations = combinations.iter().flat_map(extended).collect();
    }
    // All are parsed first, so that a typing error does not wait for a table to be built.
    let mut variants = Vec::new();
    for combination in combinations {
        let (names, added): (Vec<_>, Vec<_>) = combination.into_iter().unzip();
        let options = parse(&Vec::from_iter(added.into_iter().flatten()))
            .map_err(|cause| InputError::new(format_args!("--vary: {cause}")))?;
        variants.push((names.join(" "), options));
    }
    input.kept = Some(Default::default());
    let mut first: Option<Vec<Instance>> = None;
    for (name, options) in variants {
        let started = Instant::now();
        let mut instances = (plugin.read)(input, &options)
            .map_err(|cause| InputError::new(format_args!("with {name}: {cause}")))?;
        let mut set_up = started.elapsed();
        for instance in &mut instances {
            let (name, set_up) = (name.clone(), std::mem::take(&mut set_up));
            instance.variant = Some(Variant { name, set_up, others: Vec::new() }.into());
        }
        let Some(first) = &mut first else {
            first = Some(instances);
            continue;
        };
        if !first.iter().map(Instance::name).eq(instances.iter().map(Instance::name)) {
            return Err(InputError::new(format_args!(
                "--vary: {name} gives other instances, which cannot be compared with the first variant's"
            )));
        }
        let heads = first.iter_mut().filter_map(|instance| instance.variant.as_mut());
        heads.zip(instances).for_each(|(head, instance)| head.others.push(instance));
    }
    input.kept = None;
    Ok(first.unwrap_or_default())
}
