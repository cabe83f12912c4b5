"""Settings, domain types, storage, file readers and the demo university."""
