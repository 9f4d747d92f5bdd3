"""The one language of the prompt, the hotkeys and scripts. The command table drives all of it."""
