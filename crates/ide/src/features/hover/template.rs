//! Describes templates and their parameters by how the level uses them.

use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::{Symbol, TemplateUse, UseId};

use crate::analysis::Analysis;
use crate::markup::words::{counted, grouped, listed, shortened};
use crate::markup::{HoverBuilder, MAX_ROWS, code, escaped};
use crate::templates::{Template, argument};

const MAX_VALUE: usize = 32;
const MAX_ARGUMENTS: usize = 6;

/// In a template's body, says which use the rest of the hover is about.
pub(super) fn assumed_use(
    out: &mut HoverBuilder,
    analysis: &Analysis,
    file: FileId,
    offset: usize,
) {
    let template = Template::around(analysis, file, offset);
    let Some(template) = template.filter(|it| !it.statement.head_span.touches(offset)) else {
        return;
    };
    out.separator();
    let Some((id, first)) = template.real_uses(analysis).next() else {
        return out.paragraph("No use of this template was found, so its parameters are taken to have their defaults, or no value.");
    };
    let among = match template.real_uses(analysis).count() {
        1 => "its only use".to_owned(),
        count => format!("the first of its {} uses", grouped(count as u64)),
    };
    let level = match file {
        FileId::ROOT => String::new(),
        _ => format!(" in {}", code(&analysis.file_name(FileId::ROOT))),
    };
    let arguments = match listed(arguments(analysis, id).map(|it| code(&it)), MAX_ARGUMENTS) {
        none if none.is_empty() => none,
        some => format!(", with {some}"),
    };
    out.paragraph(format!(
        "This assumes {among}{level}: {} on {}{arguments}.",
        code(&first.name),
        escaped(&line(
            analysis,
            if first.at.file == FileId::ROOT {
                FileId::ROOT
            } else {
                file
            },
            first
        ))
    ));
}

/// Lists a template's uses in this level.
pub(super) fn uses(out: &mut HoverBuilder, analysis: &Analysis, template: Template<'_>) {
    let count = template.real_uses(analysis).count() as u64;
    if count > 0 {
        let rows = template
            .real_uses(analysis)
            .enumerate()
            .map(|(row, (id, it))| match row < MAX_ROWS {
                true => vec![
                    it.name.clone(),
                    line(analysis, template.file, it),
                    Vec::from_iter(arguments(analysis, id).take(MAX_ARGUMENTS)).join(", "),
                ],
                false => Vec::new(),
            });
        out.table(&[&counted(count, "use"), "On", "With"], rows);
    }
}

/// Lists a parameter's values, if it has more than one use.
pub(super) fn values(out: &mut HoverBuilder, analysis: &Analysis, parameter: &Symbol) {
    let template = parameter.parent.and_then(|it| Template::of(analysis, it));
    let Some(template) = template.filter(|it| it.real_uses(analysis).nth(1).is_some()) else {
        return;
    };
    let rows = template.real_uses(analysis).map(|(id, it)| {
        let mut parameters = analysis.uses().parameters(id).iter();
        let same =
            parameters.find(|&&it| analysis.names().symbol(it).definition == parameter.definition);
        let value = same.and_then(|&it| argument(analysis, it)).unwrap_or("?");
        vec![it.name.clone(), shortened(value, MAX_VALUE)]
    });
    out.table(&["In use", &parameter.name], rows);
}

/// `budget: 30`, for each parameter that has a value.
fn arguments(analysis: &Analysis, id: UseId) -> impl Iterator<Item = String> {
    analysis.uses().parameters(id).iter().filter_map(|&it| {
        let name = &analysis.names().symbol(it).name;
        Some(format!(
            "{name}: {}",
            shortened(argument(analysis, it)?, MAX_VALUE)
        ))
    })
}

/// Where a use is, for someone who is looking at the file `from`.
fn line(analysis: &Analysis, from: FileId, it: &TemplateUse) -> String {
    let line = analysis.sources.position(it.at.file, it.at.span.start).line;
    match it.at.file == from {
        true => format!("line {line}"),
        false => format!("line {line} of {}", analysis.file_name(it.at.file)),
    }
}
