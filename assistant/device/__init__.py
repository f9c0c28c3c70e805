"""The computer that Umpire runs on: its addresses, Wi-Fi, power, owner and health. `appliance.py` joins them."""
