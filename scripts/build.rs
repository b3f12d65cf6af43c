//! Lists the house rules in this folder, so that adding one takes nothing but its file.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let files = fs::read_dir(".")?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut names: Vec<String> = files.filter_map(|file| Some(file.strip_suffix(".house.rhai")?.to_owned())).collect();
    names.sort();
    let entry = |name: &String| {
        format!(r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{name}.house.rhai"))),"#)
    };
    let entries: String = names.iter().map(entry).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("house_rules.rs"), format!("&[{entries}]"))?;
    Ok(())
}
