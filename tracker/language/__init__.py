"""The command language that the prompt, the hotkeys and scripts share. The command table defines its syntax."""
