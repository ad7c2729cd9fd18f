- id: postedit
  name: postedit
  description: Check translations for wrong numbers, codes, placeholders and terms. Needs no model.
  entry: postedit check --model none
  language: python
  files: &bilingual '(?i)\.(po|xlf|xliff|xlf2|xliff2|sdlxliff|mqxliff|mxliff)$'
  require_serial: true

- id: postedit-meaning
  name: postedit (with the model)
  description: Also check the meaning of translations. The first run downloads the model.
  entry: postedit check
  language: python
  files: *bilingual
  require_serial: true
