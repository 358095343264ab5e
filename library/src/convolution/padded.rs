//! An operand that zeros follow, so that whole vectors can be read anywhere.

/// The values, and the last few again with zeros after them.
#[derive(Clone, Copy)]
pub struct Padded<'a>(pub &'a [u32], pub &'a [u32; 32]);

pub fn tail(values: &[u32]) -> [u32; 32] {
	let (rest, mut tail) = (values.chunks_exact(16).remainder(), [0; 32]);
	tail[..rest.len()].copy_from_slice(rest);
	tail
}

#[cold]
fn rarely() {}

impl<'a> Padded<'a> {
	/// At least one vector, if `start` is a multiple of its lanes.
	#[inline(always)]
	pub fn from(self, start: usize) -> &'a [u32] {
		let body = self.0.len() / 16 * 16;
		let from = if start < body {
			self.0.as_ptr().wrapping_add(start)
		} else {
			rarely();
			self.1[(start - body).min(16)..].as_ptr()
		};
		unsafe { std::slice::from_raw_parts(from, 16) }
	}
}
