# The manual as a site. hooks.py makes its navigation from docs/README.md.
site_name: Gristmill manual
docs_dir: ../../docs
site_dir: ../../build/manual
use_directory_urls: false
hooks: [hooks.py]
theme:
  name: material
  font: false # or it would fetch one from Google
  logo: icon.svg
  favicon: icon.svg
  palette: { primary: blue grey, accent: deep orange }
  features: [navigation.tabs, navigation.top]
extra_css: [manual.css]
plugins:
  - search:
      # So that "give" finds Player:give, and "store" finds gm.store.
      separator: '[\s\-.:,()]+'
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The anchors that GitHub makes, so that one link serves both.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }
