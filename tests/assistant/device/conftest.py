from tests.assistant.device.fixtures import clock, system

__all__ = ["clock", "system"]
