import signal
import threading

from assistant import app


def test_a_signal_that_reaches_another_thread_stops_the_program():
    with app.stop_requests() as stop:
        threading.Timer(0.05, lambda: signal.pthread_kill(threading.get_ident(), signal.SIGTERM)).start()
        app.wait_for(stop)
    assert stop.is_set()
