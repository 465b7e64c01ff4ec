mod asking;
mod failures;
mod keys;
mod support;
mod wire;
