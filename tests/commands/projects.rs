//! Projects that ladder did not make.
