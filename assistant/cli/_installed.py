"""What commands read from the installed service's data folder. Without sudo that raises OSError."""

from assistant.device.folders import INSTALLED_DATA
from assistant.device.join_details import code_salt
from assistant.storage.data_folder import KEY
from web.proofs import JoinCode


def service_code() -> str:
    """The join code, or nothing if the service has never run."""
    try:
        return JoinCode((INSTALLED_DATA / KEY).read_bytes(), code_salt(INSTALLED_DATA)).text()
    except FileNotFoundError:
        return ""
