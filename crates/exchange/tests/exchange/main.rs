mod exporting;
mod importing;
mod round_trip;
mod samples;
mod support;
