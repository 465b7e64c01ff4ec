mod exporting;
mod importers;
mod importing;
mod other_tools;
mod round_trip;
mod samples;
mod support;
