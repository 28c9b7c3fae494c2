//! What every page has around its sections.

use super::markup::Text;

/// Nothing is loaded from anywhere, whatever a level's names hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// In the order in which they run. The others listen for what `seeds.js` announces.
const SCRIPTS: [&str; 5] = [
    include_str!("scripts/tips.js"),
    include_str!("scripts/curve.js"),
    include_str!("scripts/zoom.js"),
    include_str!("scripts/replay.js"),
    include_str!("scripts/seeds.js"),
];

/// `sections` are markup; the rest is text.
pub(super) fn document(title: &str, conditions: &str, sections: &[String]) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>\n\
         <header><h1>{title}</h1><p>{conditions}</p></header>\n{sections}\n</main>\n\
         <div id=\"tip\" role=\"tooltip\" hidden></div>\n<script>\n{script}</script>\n</body>\n</html>\n",
        title = Text(title),
        conditions = Text(conditions),
        sections = sections.join("\n"),
        style = include_str!("page.css"),
        script = SCRIPTS.concat(),
    )
}
