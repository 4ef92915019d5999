"""The scenarios, a module for each group."""

from . import board, bridge, control, devices, drills, faults, reflex, ride, route, serving, transports

GROUPS = [
    module.group
    for module in (transports, ride, devices, control, route, reflex, drills, board, bridge, serving, faults)
]
