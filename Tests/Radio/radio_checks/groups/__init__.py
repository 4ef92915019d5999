"""The scenarios, a module for each group."""

from . import board, bridge, control, devices, faults, reflex, ride, route, serving, transports

GROUPS = [
    module.group for module in (transports, ride, devices, control, route, reflex, board, bridge, serving, faults)
]
