pub use super::conditions::Conditions as Plan;
