# micromamba create -f bench/environment.yml
# On a host with an NVIDIA driver, conda-forge picks the CUDA build of PyTorch.
name: weft-bench
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch>=2.11
  - cxx-compiler # torch.compile builds its CPU kernels with it
  - numpy>=2
  - scipy>=1.14
  - scikit-learn>=1.5
  - gensim>=4.4
  - opentsne>=1.0
  - matplotlib-base
  - pandas
  - pyarrow
  - python-duckdb
  - ruff
  - mypy
