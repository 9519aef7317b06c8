"""Audio crosses the boundary as bytes, on the real codex with a stand-in for the provider."""

import json
import threading
from contextlib import suppress

from support import Heard, Lab, until
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from codex_surface import CodexSurface, RealtimeAudioInput, event_from_json, to_json


def echo(socket):
    with suppress(ConnectionClosed):
        for event in map(json.loads, socket):
            if event["type"] == "input_audio_buffer.append":
                socket.send(json.dumps({"type": "response.output_audio.delta", "delta": event["audio"]}))


def test_speech_goes_out_and_comes_back_as_bytes():
    with serve(echo, "127.0.0.1", 0) as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        address = f'experimental_realtime_ws_base_url="ws://127.0.0.1:{provider.socket.getsockname()[1]}"'
        token = 'model_providers.scripted.experimental_bearer_token="not-a-real-token"'
        with Lab("--config", address, "--config", token) as lab, CodexSurface(**lab.options) as codex:
            chat, heard = codex.start_conversation(), Heard()
            chat.on_event(heard)
            assert chat.start_realtime(output_modality="audio").remote_sdp is None
            chat.append_realtime_audio(RealtimeAudioInput(b"\x00\x01\xfe\xff", sample_rate=24_000, num_channels=1))
            event = until(heard, "realtime.audioDelta")[-1]
            assert event.payload.audio.data == b"\x00\x01\xfe\xff"
            assert event_from_json(to_json(event)) == event
            chat.stop_realtime()
            until(heard, "realtime.closed")
