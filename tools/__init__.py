"""For developers only: training, benchmarks and trials. Not part of the installed package."""
