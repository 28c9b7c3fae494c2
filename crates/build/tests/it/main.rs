//! Finding, decoding and writing, on real files in a temporary folder.

mod files;
mod reef;
mod text;
mod volumes;
