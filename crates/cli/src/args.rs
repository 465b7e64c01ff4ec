use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use cuebook_core::agent::{Profile, Target};

use crate::commands::{Check, Export, Import, Syncing};

/// Write prompts and resources once, and serve them to every MCP client
#[derive(Parser)]
#[command(name = "cuebook", version)]
pub struct Cli {
    /// The workspace file; serve, list, render, read and check also take a folder [default: your own, which the studio opens first]
    #[arg(short, long, global = true, value_name = "FILE")]
    pub workspace: Option<PathBuf>,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Bring in prompt files, workspace folders or an MCP server's items, creating the workspace if need be
    Import(Import),
    /// Write the workspace out as a folder, for git and for people
    Export(Export),
    /// Tie the workspace to a folder, and exchange edits with it; fails while anything is unsettled
    Sync(Syncing),
    /// Write one self-contained web page of the workspace, with its client previews
    Share {
        /// The page to write, ending in .html
        #[arg(value_name = "FILE")]
        page: PathBuf,
    },
    /// Serve the workspace over MCP, on stdio unless --http is given
    Serve(Serve),
    /// List the prompts, resources and URI templates that agents get
    List(Format),
    /// Render a prompt as an agent gets it
    Render {
        name: String,
        /// An argument's value; repeat for each
        #[arg(long = "arg", value_name = "K=V", value_parser = assignment)]
        values: Vec<(String, String)>,
        #[command(flatten)]
        format: Format,
    },
    /// Read a resource as an agent gets it
    Read {
        uri: String,
        #[command(flatten)]
        format: Format,
    },
    /// Look for problems and run the saved checks; fails on an error or a failed check
    Check(Check),
    /// Replace a resource's content with standard input
    Set { uri: String },
    /// Serve a file or folder live, creating the workspace if need be
    Link {
        path: PathBuf,
        /// Such as docs://handbook; a folder's files get addresses below it
        uri: String,
        /// What agents are told that it holds
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
    /// Stop serving a linked file or folder, which stays as it is
    Unlink { uri: String },
    /// Let the workspace read a file or folder on this computer
    Allow { path: PathBuf },
    /// List the agents on this computer, and where the workspace stands in each
    Agents {
        /// Look at this project's settings instead of your own
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
        #[command(flatten)]
        format: Format,
    },
    /// Add the workspace to agents' settings, and check that it connects
    Publish(Publish),
    /// Take the workspace out of agents' settings
    Unpublish(Publish),
    /// Print the bearer token for HTTP
    Token {
        /// Make a new token first; the old one stops working
        #[arg(long)]
        rotate: bool,
    },
    /// Print the script that completes these commands in a shell
    Completions { shell: Shell },
}

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Serve {
    /// Serve Streamable HTTP at /mcp on this address, or on this loopback port
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    pub http: Option<SocketAddr>,
    /// Also offer search, get_prompt and read_resource as tools
    #[arg(long)]
    pub tools: bool,
    /// Make up for this agent's limits; `auto` goes by the client's own name
    #[arg(long = "for", value_name = "AGENT", value_parser = target)]
    pub target: Option<Target>,
    /// Ask for no token; works on loopback only
    #[arg(long, requires = "http")]
    pub no_auth: bool,
    /// A name that other computers reach this server by; needed off loopback
    #[arg(long = "host", value_name = "NAME", requires = "http")]
    pub hosts: Vec<String>,
}

#[derive(Args)]
pub struct Publish {
    /// Ids as `cuebook agents` lists them
    #[arg(required = true, value_name = "AGENT", value_parser = agent)]
    pub agents: Vec<&'static Profile>,
    /// Show the change and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Change this project's settings instead of your own
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
}

fn agent(id: &str) -> Result<&'static Profile, String> {
    Profile::with_id(id).map_err(|error| error.to_string())
}

fn target(id: &str) -> Result<Target, String> {
    id.parse::<Target>().map_err(|error| error.to_string())
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.trim_start_matches("localhost").trim_start_matches(':').parse::<u16>();
    (port.map(|port| (Ipv4Addr::LOCALHOST, port).into()))
        .or_else(|_| text.parse())
        .map_err(|_| "write it as 127.0.0.1:7431, or as a port alone")
}
