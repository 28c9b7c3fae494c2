//! The manual's links lead to files and headings that exist, and every page can be reached.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

#[derive(Default)]
struct Page {
    anchors: Vec<String>,
    links: Vec<String>,
}

fn repository() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    root.canonicalize().unwrap()
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "md")
}

fn pages_under(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(repository().join(folder)).into_iter();
    entries
        .map(|it| it.unwrap().into_path())
        .filter(|it| is_page(it))
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let is_dropped = |it: char| !it.is_alphanumeric() && !" -_".contains(it);
    let words = heading.to_lowercase().replace(is_dropped, "");
    words.replace(' ', "-")
}

fn read(path: &Path) -> Page {
    let (mut page, mut heading) = (Page::default(), String::new());
    for event in Parser::new_ext(&fs::read_to_string(path).unwrap(), Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&heading)),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into_string());
            }
            _ => {}
        }
    }
    page.links.retain(|it| !it.contains("://"));
    page
}

/// The file that a link leads to, if it exists and has the link's heading.
fn follow(from: &Path, link: &str) -> Option<PathBuf> {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => from.to_owned(),
        _ => from.parent()?.join(file).canonicalize().ok()?,
    };
    let has_heading = heading.is_empty() || read(&target).anchors.iter().any(|it| it == heading);
    has_heading.then_some(target)
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked() {
    let mut unread = vec![repository().join("README.md")];
    let mut reached = BTreeSet::from_iter(unread.clone());
    let mut faults = Vec::new();
    while let Some(page) = unread.pop() {
        for link in read(&page).links {
            match follow(&page, &link) {
                None => faults.push(format!("{} has a broken link: {link}", page.display())),
                Some(it) if is_page(&it) && reached.insert(it.clone()) => unread.push(it),
                Some(_) => {}
            }
        }
    }
    let unlinked = pages_under("docs").filter(|it| !reached.contains(it));
    faults.extend(unlinked.map(|it| format!("nothing links to {}", it.display())));
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The playground shows them as one page, and finds a section by its anchor alone.
#[test]
fn the_pages_on_the_language_share_no_heading() {
    let pages = pages_under("docs/language").chain([repository().join("docs/language.md")]);
    let mut seen = BTreeSet::new();
    for anchor in pages.flat_map(|it| read(&it).anchors) {
        assert!(seen.insert(anchor.clone()), "two headings are #{anchor}");
    }
}

#[test]
fn the_lessons_of_the_playground_link_to_the_language() {
    let lessons = read(&repository().join("editors/playground/lessons.md"));
    // The others name tabs of the playground.
    let links = Vec::from_iter(lessons.links.iter().filter(|it| !it.starts_with('#')));
    assert!(!links.is_empty());
    for link in links {
        let target = follow(&repository().join("docs/language.md"), link);
        assert!(target.is_some() && link.contains('#'), "{link}");
    }
}
