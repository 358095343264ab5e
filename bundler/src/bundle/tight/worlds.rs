//! The settings under which a bundle may be compiled.

use crate::bundle::syntax::predicate::Options;
use crate::toolchain::crate_graph::CrateGraph;
use crate::toolchain::{Judge, LOCAL_CFG, Platform};
use anyhow::Result;
use std::collections::BTreeMap;

/// What a judge without a known target is likely to be. The last has 32-bit pointers.
const LIKELY_PLATFORMS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-unknown-linux-gnux32",
];

const DEBUG: &str = "debug_assertions";
/// Starts a made-up option, which holds if the variable that it names is set.
pub const VARIABLE: &str = "env:";

#[derive(Clone)]
pub struct World {
    pub options: Options,
    pub env: BTreeMap<String, String>,
    /// Another platform whose std is installed. Any other is imitated by its options alone.
    pub target: Option<String>,
}

impl World {
    pub fn is_debug(&self) -> bool {
        self.options.contains(DEBUG)
    }
}

/// The judge's settings on this machine come first. `mentioned` are the options that code asks for.
pub fn possible_worlds(
    graph: &CrateGraph,
    mentioned: &Options,
    needs_crates: bool,
) -> Result<Vec<World>> {
    // The settings add the `cfgs`, which `--local` leaves out.
    let unmarked = Judge {
        cfgs: Vec::new(),
        ..graph.judge.clone()
    };
    let platform = |triple| Platform::of(graph.toolchain(), &unmarked, triple);
    let here = platform(None)?.options;
    let settings = settings(&graph.judge, mentioned);
    let debugging = here.iter().cloned().chain([DEBUG.to_owned()]).collect();
    let mut platforms = vec![(here.clone(), None), (debugging, None)];
    let triples = match graph.judge.target.as_deref() {
        _ if !mentioned.iter().any(|it| is_of_platform(it)) => Vec::new(),
        Some(triple) => vec![triple],
        None => LIKELY_PLATFORMS.to_vec(),
    };
    for triple in triples {
        let there = platform(Some(triple))?;
        if there.options != here {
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
        let is_set = |name: &&str| options.contains(&format!("{VARIABLE}{name}"));
        let others = variables()
            .filter(is_set)
            .map(|it| (it.to_owned(), "1".to_owned()));
        World {
            env: others.chain(env.clone()).collect(),
            options,
            target: None,
        }
    };
    let is_free = |it: &&String| *it != DEBUG && *it != LOCAL_CFG && !is_of_platform(it);
    let free: Options = mentioned.iter().filter(is_free).cloned().collect();
    let judges: Options = judge.cfgs.iter().cloned().collect();
    let alone = free.iter().map(|it| Options::from([it.clone()]));
    let extras = alone.chain([free.clone()]);
    let mut all = vec![
        setting(judges.clone(), &judge.env),
        setting(Options::from([LOCAL_CFG.to_owned()]), &BTreeMap::new()),
    ];
    all.extend(extras.map(|extra| setting(&judges | &extra, &judge.env)));
    all
}

fn is_of_platform(option: &str) -> bool {
    let name = option.split('=').next().unwrap_or(option);
    matches!(name, "unix" | "windows") || name.starts_with("target_") && name != "target_feature"
}
