mod address;
mod prompts;
mod resources;
mod support;
mod templates;
mod validation;
