//! Signature help, in the protocol's shape.

use lsp_types::{ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation};
use wavesmith_ide::{Signature, SignatureParameter};

use super::markup;
use crate::client::Client;

pub(crate) fn help(client: Client, found: Signature) -> SignatureHelp {
    let documentation = |text| markup::documentation(client.signature_style, text);
    // These offsets count UTF-16 units, whatever the encoding of positions is.
    let offset = |byte: usize| found.label[..byte].encode_utf16().count() as u32;
    let count = found.parameters.len();
    let parameter = |it: SignatureParameter| ParameterInformation {
        label: match client.parameter_offsets {
            true => ParameterLabel::LabelOffsets([offset(it.range.start), offset(it.range.end)]),
            false => ParameterLabel::Simple(found.label[it.range].to_owned()),
        },
        documentation: it.documentation.map(documentation),
    };
    let parameters = found.parameters.into_iter().map(parameter).collect();
    SignatureHelp {
        signatures: vec![SignatureInformation {
            label: found.label,
            documentation: found.documentation.map(documentation),
            parameters: Some(parameters),
            active_parameter: None,
        }],
        active_signature: Some(0),
        // Left out, it would mean the first.
        active_parameter: Some(found.active.unwrap_or(count) as u32),
    }
}
