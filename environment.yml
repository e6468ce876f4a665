name: clusterscape
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qgis=3.44
  # qgis.analysis links to it without saying so, and PyTorch makes MKL the installed BLAS.
  - libopenblas
  - shapely>=2.0
  - scipy
  - networkx
  - matplotlib-base
  # Training, test oracles and benchmark peers
  - scikit-learn
  - pytorch=*=cpu*
  - pip
  - pip:
      - pytest
      - hypothesis
      - hatchling
      - distributed
      # A new release of a checker brings new findings, so these move by a commit.
      - ruff==0.17.*
      - mypy==2.5.*
      - bandit==1.9.*
