mod address;
mod agents;
mod prompts;
mod resources;
mod support;
mod templates;
mod validation;
mod views;
