use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;
use wavesmith::Level;
use wavesmith_build::LiveLevel;

fn next(live: &LiveLevel) -> Result<Level, String> {
    let look = |_| {
        thread::sleep(Duration::from_millis(20));
        live.poll()
    };
    let news = (0..3000).find_map(look).expect("no news for a minute");
    news.map_err(|error| error.to_string())
}

#[test]
fn a_live_level_follows_its_file_and_its_imports() {
    let folder = TempDir::new().unwrap();
    let save = |name: &str, text: &str| {
        let draft = folder.path().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, folder.path().join(name)).unwrap();
    };
    let live = LiveLevel::new(folder.path().join("a.wave"));
    assert!(next(&live).unwrap_err().contains("no such file"));

    save("a.wave", "import \"b.wave\"\ncap: most");
    assert!(next(&live).unwrap_err().contains("import \"b.wave\""));
    save("b.wave", "const most: 5");
    assert_eq!(next(&live).unwrap().schedule().cap, 5);
    save("b.wave", "const most: 70");
    assert_eq!(next(&live).unwrap().schedule().cap, 70);
    assert_eq!(live.poll(), None);
}
