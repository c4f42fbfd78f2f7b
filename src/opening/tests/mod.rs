mod names;
mod plans;
