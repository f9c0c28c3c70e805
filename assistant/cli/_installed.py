"""What commands read from the installed service's data folder. Without sudo that raises OSError."""

from assistant.device.folders import INSTALLED_DATA
from assistant.storage.data_folder import KEY
from web.device_auth import join_code


def service_code() -> str:
    """The join code, or nothing if the service has never run."""
    try:
        return join_code((INSTALLED_DATA / KEY).read_bytes())
    except FileNotFoundError:
        return ""
