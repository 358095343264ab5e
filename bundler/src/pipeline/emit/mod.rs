pub mod credits;
pub mod source_map;
