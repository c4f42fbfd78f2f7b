//! The flag `--lang`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::i18n::Language;

const LANGUAGES: [(Language, &str); 2] =
    [(Language::English, "English"), (Language::Japanese, "Japanese")];

pub(super) fn parser() -> impl TypedValueParser<Value = Language> {
    let values = LANGUAGES.map(|(language, name)| PossibleValue::new(language.code()).help(name));
    PossibleValuesParser::new(values).map(|code| {
        let mut languages = LANGUAGES.into_iter().map(|(language, _)| language);
        languages.find(|language| language.code() == code).expect("clap has checked the code")
    })
}
