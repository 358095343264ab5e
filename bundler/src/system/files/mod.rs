//! Reading what people saved, and writing so that nothing is lost.

pub mod atomic;
pub mod generated;
mod paths;
pub mod rust;
pub mod text;

pub use paths::{
    cannot_read, cannot_write, file_name, first_free, is_scratch_folder, scratch_folder,
    unused_path,
};
