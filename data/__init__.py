"""Settings, domain types, storage, file readers and the demo university."""

from data.privacy import silence_telemetry

silence_telemetry()
