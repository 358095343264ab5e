//! Values that are checked alike in a settings file and on the command line.

use crate::system::MIB;
use crate::toolchain::crate_graph::Edition;
use serde::Deserialize;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    #[default]
    Lines,
    Tokens,
    /// Tokens, where line breaks count and blank lines do not.
    TokensByLine,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    /// A thousand or more is a figure in milliseconds.
    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        if seconds > 0.0 && seconds < 1000.0 {
            return Ok(Self(Duration::from_secs_f64(seconds)));
        }
        Err("a time limit is a number of seconds, above 0 and below 1000")
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// Of 2^20 bytes each, as judges count them.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Megabytes {
    pub bytes: u64,
}

impl TryFrom<f64> for Megabytes {
    type Error = &'static str;

    /// The upper bound catches most figures in kilobytes.
    fn try_from(count: f64) -> Result<Self, Self::Error> {
        if (1.0..=65536.0).contains(&count) {
            return Ok(Self {
                bytes: (count * MIB as f64) as u64,
            });
        }
        Err("a memory size is a number of MB, from 1 to 65536")
    }
}

impl FromStr for Megabytes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(error: f64) -> Result<Self, Self::Error> {
        (0.0..1.0)
            .contains(&error)
            .then_some(Self(error))
            .ok_or("a tolerance is at least 0 and below 1, such as 1e-6")
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// The points that a checker gives for a perfect answer.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct FullMarks(pub f64);

impl TryFrom<f64> for FullMarks {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        (points > 0.0 && points.is_finite())
            .then_some(Self(points))
            .ok_or("full marks are a number above 0")
    }
}

/// An edition that judges offer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Year {
    Y2021,
    Y2024,
}

impl FromStr for Year {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "2021" => Ok(Self::Y2021),
            "2024" => Ok(Self::Y2024),
            _ => Err("the edition is 2021 or 2024"),
        }
    }
}

impl<'de> Deserialize<'de> for Year {
    /// Takes a number, or a string as Cargo does.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = serde_json::Value::deserialize(deserializer)?.to_string();
        written
            .trim_matches('"')
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

impl From<Year> for Edition {
    fn from(year: Year) -> Self {
        match year {
            Year::Y2021 => Self::E2021,
            Year::Y2024 => Self::E2024,
        }
    }
}

/// A program and its arguments, split as a shell would but never given to one.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Words {
    pub program: String,
    pub arguments: Vec<String>,
}

impl Words {
    /// With the program's whole path, if it is a file in `folder`.
    pub fn found_in(&self, folder: &Path) -> Self {
        let mut words = self.clone();
        let file = folder.join(&self.program);
        if let Some(path) = file.to_str().filter(|_| file.is_file()) {
            words.program = path.to_owned();
        }
        words
    }
}

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        line.parse()
    }
}

impl FromStr for Words {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let line = line.replace(std::path::MAIN_SEPARATOR, "/");
        let mut words = shlex::split(&line)
            .ok_or("the command has an unclosed quote")?
            .into_iter();
        let program = words.next().ok_or("the command is empty")?;
        Ok(Self {
            program,
            arguments: words.collect(),
        })
    }
}

/// A program and its arguments, written as a list.
#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct CommandLine(pub Words);

impl TryFrom<Vec<String>> for CommandLine {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        match words.split_first() {
            Some((program, arguments)) if !program.trim().is_empty() => Ok(Self(Words {
                program: program.clone(),
                arguments: arguments.to_vec(),
            })),
            _ => Err("the command is empty"),
        }
    }
}

/// A name that stays inside whatever folder it is joined to.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_odd = |letter: char| {
            letter.is_control() || "/\\".contains(letter) || (cfg!(windows) && letter == ':')
        };
        if name.trim().is_empty() || name.starts_with('.') || name.contains(is_odd) {
            return Err("expected a plain name, with no folder and no leading dot");
        }
        Ok(Self(name))
    }
}
