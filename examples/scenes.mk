# The examples that are scenes: hello and film. A scene names its files by paths from itself, so it
# is copied, with its art, to where its motions are baked.
VIDEO ?= --height 720

COPIES := $(addprefix $(OUT)/,$(wildcard film/*.svg film/*.json hello/*.json))
BAKE = $(call sinew,rig-act) $1 $< -o $@ --report $(@:.json=.report.json)

$(COPIES): $(OUT)/%: % | $(OUT)/film $(OUT)/hello
	cp $< $@

$(OUT)/film $(OUT)/hello:
	mkdir -p $@

$(OUT)/hello.mp4 $(OUT)/film.mp4: RENDER_SKIN = $(VIDEO)

$(OUT)/hello.trace.json $(OUT)/film.trace.json: $(OUT)/%.trace.json: $(COPIES)
	$(call sinew,pose-trace) $(OUT)/$*/$*.json -o $@ --report $(OUT)/$*.pose.report.json

# Hello: a script moves the body, and the sound moves the mouth.
$(OUT)/hello.trace.json: $(OUT)/hello/script.motion.json $(OUT)/hello/line.motion.json

$(OUT)/hello/script.motion.json: hello/script.txt | $(OUT)/hello
	$(call BAKE,stock:humanoid)

$(OUT)/hello/line.wav: hello/line.txt | $(OUT)/hello
	espeak-ng -v en-us+m3 -s 145 -p 65 -f $< -w $@

$(OUT)/hello/line.motion.json: $(OUT)/hello/line.wav hello/line.txt
	$(call sinew,lipsync) $< -d hello/line.txt --nods 0.5 --brows 0.6 \
		-o $@ --report $(@:.json=.report.json)

# The picture in the project's README.
$(OUT)/hello.gif: RENDER_SKIN = --width 360 --every 2 --colors 64

# The film: a script for each character in each shot.
$(OUT)/film.trace.json: $(patsubst %.txt,$(OUT)/%.motion.json,$(wildcard film/*.txt))

$(OUT)/film/girl.mesh.json: $(SINEW_DATA)/sheet.svg | $(OUT)/film
	$(call sinew,rig-build) $< --view threeQuarter -o $@

$(OUT)/film/girl.rig.json: WEIGHTS_SOLVE = --correct

$(OUT)/film/%-girl.motion.json: film/%-girl.txt $(OUT)/film/girl.rig.json
	$(call BAKE,$(OUT)/film/girl.rig.json)

$(OUT)/film/%-boy.motion.json: film/%-boy.txt | $(OUT)/film
	$(call BAKE,stock:humanoid)

$(OUT)/film/%-dog.motion.json: film/%-dog.txt | $(OUT)/film
	$(call BAKE,stock:dog)
