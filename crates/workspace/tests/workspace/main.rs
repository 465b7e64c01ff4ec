mod feed;
mod file;
mod history;
mod links;
mod lists;
mod release;
mod serving;
mod support;
