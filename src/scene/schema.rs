//! Generates the published JSON Schema from the format's types, and checks that it is current.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::format::{Material, Scene};
use super::limits;
use super::values::{Color, Materials, Name, Palette, Signed, Text, Vector};

/// Gives a hand-read type its schema.
macro_rules! describe {
    ($name:ident, $schema:tt) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(super) use describe;

/// Keeps Rust's defaults out of the schema: the descriptions give the real ones.
pub(super) fn always<T>(_: &T) -> bool {
    true
}

fn schema_of<T: JsonSchema>() -> Schema {
    T::json_schema(&mut SchemaGenerator::new(settings()))
}

fn settings() -> SchemaSettings {
    SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true)
}

describe!(Vector, { "type": "array", "items": schema_of::<Signed>(), "minItems": 2, "maxItems": 3 });
describe!(Text, { "type": "string" });
describe!(Name, { "type": "string", "maxLength": limits::NAME_LETTERS });
describe!(Color, { "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" });
describe!(Palette, { "anyOf": [
    schema_of::<Color>(),
    { "type": "array", "items": schema_of::<Color>(), "minItems": 1, "maxItems": limits::PALETTE_COLORS },
] });
describe!(Materials, {
    "type": "object",
    "additionalProperties": schema_of::<Material>(),
    "maxProperties": limits::MATERIALS,
});

/// An optional key may be left out, but may not be `null`.
fn forbid_null(schema: &mut Schema) {
    for key in ["type", "enum", "anyOf"] {
        let Some(Value::Array(choices)) = schema.get_mut(key) else {
            continue;
        };
        choices.retain(|choice| !choice.is_null() && choice != "null" && choice["type"] != "null");
        if key == "type" {
            let only = choices[0].clone();
            schema.insert(key.into(), only);
        }
    }
}

#[test]
fn the_committed_schema_is_current() {
    let generator = settings()
        .with_transform(RecursiveTransform(forbid_null))
        .into_generator();
    let mut schema = generator.into_root_schema_for::<Scene>().to_value();
    schema["properties"]["version"] = json_schema!({ "const": limits::VERSION }).to_value();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/www/public/scene.schema.json");
    if std::env::var_os("JOSTLE_UPDATE").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let committed: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(
        committed == schema,
        "run: JOSTLE_UPDATE=1 cargo test --lib schema"
    );
}
