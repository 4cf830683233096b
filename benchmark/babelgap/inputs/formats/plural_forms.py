"""A source's plurals, brought to the forms that a translation has or ought to have."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from babelgap.inputs.formats.units import Unit, Units, by_key
from babelgap.languages import Language
from babelgap.text.language.plurals import PLURAL_FORMS, counts_by_form, is_exact_form, lacking_forms


def in_forms_of(sources: Units, translations: Units, language: Language) -> Units:
    """Give the sources with a unit for each plural form of the translations, in place of their own forms.

    A plural that is not translated at all gets the forms that the language needs. If a translated one lacks any of
    those, its first form says so.
    """
    translated = by_key(translations)
    source_forms: dict[str, dict[str, Unit]] = {}
    for unit in by_key(sources).values():
        if stem := _stem_of(unit):
            source_forms.setdefault(stem, {})[unit.metadata["plural_form"]] = unit
    translated_stems = set(map(_stem_of, translated.values()))

    fitted = Units()
    for row in sources:
        if not isinstance(row, Unit):
            fitted.append(row)
        elif stem := _stem_of(row):
            if stem in source_forms:
                fitted += _forms(stem, source_forms.pop(stem), translated, language)
        elif row.id not in translated and f"{row.id}." in translated_stems:
            fitted += _forms(f"{row.id}.", {"other": row}, translated, language)
        else:
            fitted.append(row)
    return fitted


def _stem_of(unit: Unit) -> str | None:
    """Give the id of a plural's form without the form's name, or None if the unit is of no plural."""
    form = unit.metadata.get("plural_form")
    return unit.id.removesuffix(form) if form else None


def _forms(
    stem: str, sources: Mapping[str, Unit], translated: Mapping[str, Unit], language: Language
) -> Iterator[Unit]:
    """Give the source of each form. That of a form for many numbers is the general one, whatever its name."""
    general = sources.get("other") or list(sources.values())[-1]
    given = [form for form in PLURAL_FORMS if (unit := translated.get(stem + form)) and unit.target]
    if not given and stem[:-1] in translated:  # one text for all numbers
        yield replace(general, id=stem[:-1])
        return
    lacking = lacking_forms(given, language) if given and len(sources) > 1 else []
    for place, form in enumerate(given or counts_by_form(language) or sources):
        is_exact = is_exact_form(form, language)
        source = sources.get(form, general) if is_exact else general
        metadata = {**source.metadata, "plural_form": form}
        if is_exact:
            metadata["plural_source"] = general.target or ""
        if form == "zero":
            metadata["for_zero"] = "yes"
        if lacking and not place:
            metadata["lacking_forms"] = " ".join(lacking)
        yield replace(source, id=stem + form, metadata=metadata)
