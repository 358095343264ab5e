//! The settings under which a bundle may be compiled.

use super::predicate::Options;
use crate::toolchain::Judge;
use crate::toolchain::crate_graph::CrateGraph;
use crate::toolchain::instances::Platform;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a judge without a known target is likely to be. The last has 32-bit pointers.
const LIKELY_PLATFORMS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-unknown-linux-gnux32",
];

const DEBUG: &str = "debug_assertions";
/// What `--local` sets in place of the judge's flags.
const LOCAL: &str = "ladder_local";
/// Starts a made-up option, which holds if the variable that it names is set.
pub const VARIABLE: &str = "env:";

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct World {
    pub options: Options,
    pub env: BTreeMap<String, Option<String>>,
    /// Another platform whose std is installed. Any other is imitated by its options alone.
    pub target: Option<String>,
}

/// The judge's settings on this machine come first. `mentioned` are the options that code asks for.
pub fn possible_worlds(
    graph: &CrateGraph,
    mentioned: &Options,
    needs_crates: bool,
) -> Result<Vec<World>> {
    let here = Platform::of(graph, None)?
        .context("`rustc --print cfg` failed")?
        .options;
    let settings = settings(&graph.judge, mentioned);
    let debugging = here.iter().cloned().chain([DEBUG.to_owned()]).collect();
    let mut platforms = vec![(here.clone(), None), (debugging, None)];
    let triples = match graph.judge.target.as_deref() {
        _ if !mentioned.iter().any(|it| is_of_platform(it)) => Vec::new(),
        Some(triple) => vec![triple],
        None => LIKELY_PLATFORMS.to_vec(),
    };
    for triple in triples {
        if let Some(there) = Platform::of(graph, Some(triple))?.filter(|it| it.options != here) {
            let is_installed = !needs_crates && there.has_std();
            platforms.push((there.options, is_installed.then(|| triple.to_owned())));
        }
    }
    let pairs = (settings.iter()).flat_map(|it| platforms.iter().map(move |other| (it, other)));
    let worlds = pairs.map(|(setting, (options, target))| World {
        options: options | &setting.options,
        env: setting.env.clone(),
        target: target.clone(),
    });
    Ok(worlds.collect())
}

/// The judge's flags, those of `--local`, and the judge's with one or all of the others that code asks for.
fn settings(judge: &Judge, mentioned: &Options) -> Vec<World> {
    let variables = || mentioned.iter().filter_map(|it| it.strip_prefix(VARIABLE));
    let setting = |mut options: Options, env: &BTreeMap<String, String>| {
        let set = variables().filter(|&name| env.contains_key(name));
        options.extend(set.map(|name| format!("{VARIABLE}{name}")));
        let value = |name: &str| {
            let is_set = options.contains(&format!("{VARIABLE}{name}"));
            is_set.then(|| env.get(name).cloned().unwrap_or_else(|| "1".to_owned()))
        };
        World {
            env: variables().map(|it| (it.to_owned(), value(it))).collect(),
            options,
            target: None,
        }
    };
    let is_free = |it: &&String| *it != DEBUG && *it != LOCAL && !is_of_platform(it);
    let free: Options = mentioned.iter().filter(is_free).cloned().collect();
    let judges = options_set_by(&judge.rustc_flags());
    let alone = free.iter().map(|it| Options::from([it.clone()]));
    let extras = alone.chain([free.clone()]);
    let mut all = vec![
        setting(judges.clone(), &judge.env),
        setting(Options::from([LOCAL.to_owned()]), &BTreeMap::new()),
    ];
    all.extend(extras.map(|extra| setting(&judges | &extra, &judge.env)));
    all
}

fn is_of_platform(option: &str) -> bool {
    let name = option.split('=').next().unwrap_or(option);
    matches!(name, "unix" | "windows") || name.starts_with("target_") && name != "target_feature"
}

/// Reads `--cfg=name`, `--cfg name` and `-Ctarget-feature=+name`.
fn options_set_by(flags: &[String]) -> Options {
    let joined = flags.iter().filter_map(|it| it.strip_prefix("--cfg="));
    let apart = flags.windows(2).filter(|pair| pair[0] == "--cfg");
    let all = joined.chain(apart.map(|pair| pair[1].as_str()));
    let lists = flags
        .iter()
        .filter_map(|it| Some(it.split_once("target-feature=")?.1));
    let features = lists.flat_map(|list| list.split(',').filter_map(|it| it.strip_prefix('+')));
    let features = features.map(|name| format!("target_feature={name:?}"));
    all.map(str::to_owned).chain(features).collect()
}
