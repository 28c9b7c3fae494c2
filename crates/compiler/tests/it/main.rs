mod cases;
mod editors;
mod lowering;
mod pages;
mod rendering;
mod robustness;
mod support;
