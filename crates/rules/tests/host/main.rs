//! Tests of the Rhai host, against the real core and the stock scripts.

mod actions;
mod built_ins;
mod caching;
mod checking;
mod closures;
mod docs;
mod elements;
mod fast_path;
mod generator;
mod hooks;
mod limits;
mod ordinary_scripts;
mod sandbox;
mod showing;
mod stock;
mod support;
mod terrain;
mod traces;
mod turn_flow;
