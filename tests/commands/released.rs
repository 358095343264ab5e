//! Workspaces of released versions.
